/**
 * One listener's registry: the screen's feed, a session or a subagent.
 * Invariant: a problem counts as told only if its line is in the summary that was sent.
 */
import {MAX_SUMMARY_LENGTH, severityRank} from './format.js';
import type {FileProblems, Problem} from './ledger.js';
import {LspDiagnosticsRegistry, MAX_PER_FILE} from './registry.js';
import type {LspDiagnostic, LspFileDiagnostics} from './types.js';

export interface Drain {
	files: LspFileDiagnostics[];
	/** The same problems, in the same order. */
	problems: Problem[];
	/** How many the caps or the length cut off. They come with the next drain. */
	more: number;
}

interface Told {
	asOfEdit: number;
	/** By problem id. */
	diagnostics: Map<number, LspDiagnostic>;
}

export class Audience {
	readonly #registry = new LspDiagnosticsRegistry();
	/** By path. */
	readonly #told = new Map<string, Told>();

	constructor(private readonly uriOf: (path: string) => string) {}

	/** Drains the new problems that concern this listener, files with errors first. */
	drain(standing: readonly FileProblems[], concerns: (problem: Problem) => boolean = () => true): Drain {
		this.#forgetOutdated(standing);
		const problemOf = new Map<LspDiagnostic, Problem>();
		const waiting = standing.flatMap(({path, problems, asOfEdit}) => {
			const wanted = problems.filter(problem => problem.isNew && concerns(problem));
			if (wanted.length === 0) return [];
			const told = this.#told.get(path) ?? {asOfEdit, diagnostics: new Map()};
			this.#told.set(path, told);
			const wasTold = (problem: Problem) => Number(told.diagnostics.has(problem.id));
			// Otherwise each edit to a file would bring its first ten again, and never the rest.
			if (wanted.length > MAX_PER_FILE) wanted.sort((a, b) => wasTold(a) - wasTold(b));
			for (const problem of wanted) problemOf.set(problem.diagnostic, problem);
			const uri = this.uriOf(path);
			const diagnostics = this.#registry.undelivered(
				uri,
				wanted.map(problem => problem.diagnostic),
			);
			const isRepeat = Number(wanted.every(wasTold));
			return diagnostics[0] ? [{uri, diagnostics, rank: severityRank(diagnostics[0]), isRepeat}] : [];
		});

		waiting.sort((a, b) => a.rank - b.rank || a.isRepeat - b.isRepeat);
		for (const {uri, diagnostics} of waiting) this.#registry.publish(uri, diagnostics);
		const files = this.#registry.drain({maxLength: MAX_SUMMARY_LENGTH});
		const problems = files.flatMap(file => file.diagnostics.flatMap(diagnostic => problemOf.get(diagnostic) ?? []));
		for (const {path, id, diagnostic} of problems) this.#told.get(path)?.diagnostics.set(id, diagnostic);
		return {
			files,
			problems,
			more: waiting.reduce((sum, file) => sum + file.diagnostics.length, 0) - problems.length,
		};
	}

	#forgetOutdated(standing: readonly FileProblems[]): void {
		const byPath = new Map(standing.map(file => [file.path, file]));
		for (const [path, told] of this.#told) {
			const file = byPath.get(path);
			if (file?.asOfEdit !== told.asOfEdit) this.#registry.fileEdited(this.uriOf(path));
			if (!file) {
				this.#told.delete(path);
				continue;
			}
			told.asOfEdit = file.asOfEdit;
			const ids = new Set(file.problems.map(problem => problem.id));
			for (const [id, diagnostic] of told.diagnostics) {
				if (ids.has(id)) continue;
				told.diagnostics.delete(id);
				this.#registry.forget(this.uriOf(path), diagnostic);
			}
		}
	}
}
