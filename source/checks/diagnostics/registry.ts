/**
 * Hands out each diagnostic once.
 * Invariant: only what `drain` returns is marked as delivered.
 */

import type {LspDiagnostic, LspFileDiagnostics, Position} from '../../model/diagnostics.js';
import {formatWholeSummary, severityRank} from '../../model/words/diagnostics.js';
import {addNew, remembered} from '../../system/collections.js';

export const MAX_PER_FILE = 10;
export const MAX_TOTAL = 30;

const numbersOf = (position: Position | undefined) => [position?.line, position?.character];

/** Equal for two diagnostics of one file exactly when they are the same. */
export const identityOf = ({message, severity, range, code, source}: LspDiagnostic): string =>
	JSON.stringify([message, severity, code, source, numbersOf(range?.start), numbersOf(range?.end)]);

export class LspDiagnosticsRegistry {
	readonly #pending = new Map<string, readonly LspDiagnostic[]>();
	readonly #delivered = new Map<string, Set<string>>();

	/** Replaces all that is pending for the file; an empty list withdraws it. */
	publish(uri: string, diagnostics: LspDiagnostic[]): void {
		if (diagnostics.length === 0) this.#pending.delete(uri);
		else this.#pending.set(uri, [...diagnostics]);
	}

	/** Forgets what was delivered for the file, so that what is published again shows again. */
	fileEdited(uri: string): void {
		this.#delivered.delete(uri);
	}

	/** Forgets one delivery, for a problem that has gone and might come back. */
	forget(uri: string, diagnostic: LspDiagnostic): void {
		this.#delivered.get(uri)?.delete(identityOf(diagnostic));
	}

	/** Those of the diagnostics that have not been delivered, each once, errors first. */
	undelivered(uri: string, diagnostics: readonly LspDiagnostic[]): LspDiagnostic[] {
		const seen = new Set(this.#delivered.get(uri));
		return diagnostics
			.filter(diagnostic => addNew(seen, identityOf(diagnostic)))
			.sort((a, b) => severityRank(a) - severityRank(b));
	}

	isEmpty(): boolean {
		return ![...this.#pending].some(([uri, diagnostics]) => this.undelivered(uri, diagnostics).length > 0);
	}

	/**
	 * Returns what has not been delivered, within the caps, and empties pending. With `maxLength` it also stops before
	 * the summary would grow past that, though never before the first diagnostic.
	 */
	drain({maxLength = Number.POSITIVE_INFINITY}: {maxLength?: number} = {}): LspFileDiagnostics[] {
		const files: LspFileDiagnostics[] = [];
		let room = MAX_TOTAL;
		for (const [uri, pending] of this.#pending) {
			if (room === 0) break;
			const diagnostics = this.undelivered(uri, pending).slice(0, Math.min(MAX_PER_FILE, room));
			room -= diagnostics.length;
			const fewest = files.length === 0 ? 1 : 0;
			while (diagnostics.length > fewest && formatWholeSummary([...files, {uri, diagnostics}]).length > maxLength) {
				diagnostics.pop();
				room = 0;
			}
			if (diagnostics.length === 0) continue;
			files.push({uri, diagnostics});
			const delivered = remembered(this.#delivered, uri, () => new Set<string>());
			for (const diagnostic of diagnostics) delivered.add(identityOf(diagnostic));
		}
		this.#pending.clear();
		return files;
	}
}
