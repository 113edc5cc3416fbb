/**
 * One listener's registry: the screen's feed, a session or a subagent.
 * Invariant: a problem counts as told only if its line is in the summary that was sent.
 */

import type {LspDiagnostic, LspFileDiagnostics} from '../../model/diagnostics.js';
import type {Drain, FileProblems, Problem} from '../../model/problems.js';
import {formatWholeSummary, MAX_SUMMARY_LENGTH, severityRank} from '../../model/words/diagnostics.js';
import {remembered} from '../../system/collections.js';
import {LspDiagnosticsRegistry, MAX_PER_FILE, MAX_TOTAL} from './registry.js';

interface Told {
	uri: string;
	/** As it was at the last drain. */
	file: FileProblems;
	/** Whether all its new problems have been told, so that drains can pass over it until it changes. */
	isComplete?: boolean;
	/** By problem id. */
	diagnostics: Map<number, LspDiagnostic>;
}

/** The most bytes that a character takes, on average, in any line that this file can give. */
function widthOf({uri, diagnostics}: LspFileDiagnostics): number {
	const lines = formatWholeSummary([{uri, diagnostics: diagnostics.slice(0, MAX_PER_FILE)}]).split('\n');
	return lines.reduce((most, line) => Math.max(most, Buffer.byteLength(line) / (line.length || 1)), 1);
}

export class DeliveryTracker {
	readonly #registry = new LspDiagnosticsRegistry();
	/** By path. */
	readonly #told = new Map<string, Told>();

	constructor(private readonly uriOf: (path: string) => string) {}

	/** Drains the new problems that concern this listener, files with errors first. `inBytes`: its limit counts those. */
	drain(
		current: readonly FileProblems[],
		concerns: (problem: Problem) => boolean = () => true,
		inBytes = false,
	): Drain {
		this.#forgetOutdated(current);

		const waiting = current.flatMap(file => {
			const {path, problems} = file;
			if (this.#told.get(path)?.isComplete) return [];
			const fresh = problems.filter(problem => problem.isNew);
			const wanted = fresh.filter(concerns);
			if (wanted.length === 0) return [];
			const told = remembered(
				this.#told,
				path,
				(): Told => ({uri: this.uriOf(path), file, diagnostics: new Map()}),
			);
			const wasTold = (problem: Problem) => Number(told.diagnostics.has(problem.id));
			// Otherwise each edit to a file would bring its first ten again, and never the rest.
			if (wanted.length > MAX_PER_FILE && told.diagnostics.size > 0) wanted.sort((a, b) => wasTold(a) - wasTold(b));

			const {uri} = told;
			const all = wanted.map(problem => problem.diagnostic);
			// With thousands waiting, most files have had nothing told, and are in order as they come.
			const diagnostics = told.diagnostics.size === 0 ? all : this.#registry.undelivered(uri, all);
			told.isComplete = diagnostics.length === 0 && wanted.length === fresh.length;
			const isRepeat = Number(wanted.every(wasTold));
			return diagnostics[0] ? [{uri, wanted, diagnostics, rank: severityRank(diagnostics[0]), isRepeat}] : [];
		});

		waiting.sort((a, b) => a.rank - b.rank || a.isRepeat - b.isRepeat);
		const first = waiting.slice(0, MAX_TOTAL);
		const problemOf = new Map(first.flatMap(file => file.wanted.map(problem => [problem.diagnostic, problem])));
		for (const {uri, diagnostics} of first) this.#registry.publish(uri, diagnostics);
		const width = inBytes ? Math.max(1, ...first.map(widthOf)) : 1;
		const files = this.#registry.drain({maxLength: Math.floor(MAX_SUMMARY_LENGTH / width)});
		const problems = files.flatMap(file => file.diagnostics.flatMap(diagnostic => problemOf.get(diagnostic) ?? []));
		for (const {path, id, diagnostic} of problems) this.#told.get(path)?.diagnostics.set(id, diagnostic);
		const total = waiting.reduce((sum, file) => sum + file.diagnostics.length, 0);
		return {files, problems, more: total - problems.length};
	}

	#forgetOutdated(current: readonly FileProblems[]): void {
		const byPath = new Map(current.map(file => [file.path, file]));
		for (const [path, told] of this.#told) {
			const file = byPath.get(path);
			if (file === told.file) continue;
			if (file?.asOfEdit !== told.file.asOfEdit) this.#registry.fileEdited(told.uri);
			if (!file) {
				this.#told.delete(path);
				continue;
			}
			told.file = file;
			told.isComplete = false;
			if (told.diagnostics.size === 0) continue;
			const ids = new Set(file.problems.map(problem => problem.id));
			for (const [id, diagnostic] of told.diagnostics) {
				if (ids.has(id)) continue;
				told.diagnostics.delete(id);
				this.#registry.forget(told.uri, diagnostic);
			}
		}
	}
}
