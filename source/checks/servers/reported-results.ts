/** What one server has reported so far, across restarts. Invariant: whatever leaves it is announced as an empty list. */
import {isDeepStrictEqual} from 'node:util';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {isOutside} from '../files/disk.js';
import type {FileResults} from './adapter.js';

/** Code outside the project matters only where it fails the build. */
const shownAt = (path: string, found: LspDiagnostic[]): LspDiagnostic[] =>
	isOutside(path) ? found.filter(({severity}) => severity === 1) : found;

/** The places and codes of the errors and warnings, as text to compare. */
const essenceOf = (found: LspDiagnostic[]): string =>
	found
		.filter(({severity = 1}) => severity <= 2)
		.map(({range, code}) => JSON.stringify([range?.start, code]))
		.sort()
		.join();

export class ReportedResults {
	readonly #results: FileResults = new Map();
	readonly #unconfirmed = new Set<string>();
	readonly #announce: (path: string, diagnostics: LspDiagnostic[]) => void;

	constructor(announce: (path: string, diagnostics: LspDiagnostic[]) => void) {
		this.#announce = announce;
	}

	report(path: string, found: LspDiagnostic[]): void {
		const diagnostics = shownAt(path, found);
		this.#unconfirmed.delete(path);
		if (diagnostics.length === 0 && !this.#results.has(path)) return;
		if (diagnostics.length > 0) this.#results.set(path, diagnostics);
		else this.#results.delete(path);
		this.#announce(path, diagnostics);
	}

	/** Takes an audit's results, and reports what differs. `mistaken` are the files where more than wording or hints did. */
	correct(results: FileResults): {isChanged: boolean; mistaken: string[]} {
		const wrong = [...results].filter(
			([path, found]) => !isDeepStrictEqual(this.#results.get(path) ?? [], shownAt(path, found)),
		);
		const mistaken = wrong
			.filter(([path, found]) => essenceOf(this.#results.get(path) ?? []) !== essenceOf(shownAt(path, found)))
			.map(([path]) => path);
		for (const [path, diagnostics] of wrong) this.report(path, diagnostics);
		return {isChanged: wrong.length > 0, mistaken};
	}

	entries(): [string, LspDiagnostic[]][] {
		return [...this.#results];
	}

	clear(isGone: (path: string) => boolean): void {
		for (const path of this.#results.keys()) if (isGone(path)) this.report(path, []);
	}

	/** A new process knows nothing of the old one's results. They stand until it has checked everything. */
	markUnconfirmed(): void {
		for (const path of this.#results.keys()) this.#unconfirmed.add(path);
	}

	isConfirmed(path: string): boolean {
		return !this.#unconfirmed.has(path);
	}

	clearUnconfirmed(): void {
		for (const path of this.#unconfirmed) this.report(path, []);
	}
}
