/** Holds back problems that may be false, and makes the check incomplete in their place. */
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {Checker, CheckerContext, FileResults, Gap, Round} from '../servers/adapter.js';

/** Its gap has the files whose problems it covers, besides `paths`. */
export interface Doubt extends Gap {
	covers(path: string, diagnostic: LspDiagnostic): boolean;
}

/** `doubtsFor` is asked at the start of each round. */
export function withDoubts(
	context: CheckerContext,
	doubtsFor: (round: Round) => Doubt[],
	create: (context: CheckerContext) => Checker,
): Checker {
	const found: FileResults = new Map();
	let doubts: Doubt[] = [];
	let wasInDoubt = false;
	const trusted = (path: string) =>
		(found.get(path) ?? []).filter(each => !doubts.some(({covers}) => covers(path, each)));

	function note(path: string, diagnostics: LspDiagnostic[]): LspDiagnostic[] {
		if (diagnostics.length > 0) found.set(path, diagnostics);
		else found.delete(path);
		return trusted(path);
	}
	const inner = create({...context, report: (path, diagnostics) => context.report(path, note(path, diagnostics))});

	function gapOf({reason, paths, covers}: Doubt): Gap[] {
		const isHeld = (path: string) => found.get(path)?.some(each => each.severity !== 4 && covers(path, each));
		const all = [...new Set([...paths, ...[...found.keys()].filter(isHeld)])];
		return all.length > 0 ? [{reason, paths: all}] : [];
	}

	return {
		...inner,
		async check(round) {
			wasInDoubt ||= doubts.length > 0;
			doubts = doubtsFor(round);
			for (const {path, kind} of round.changes) if (kind === 'deleted') found.delete(path);
			const outcome = await inner.check(round);
			if (outcome.kind !== 'checked') return outcome;
			if (wasInDoubt || doubts.length > 0) for (const path of found.keys()) context.report(path, trusted(path));
			wasInDoubt = false;
			return {...outcome, gaps: [...(outcome.gaps ?? []), ...doubts.flatMap(gapOf)]};
		},
		async recheckAll(interrupted) {
			const results = await inner.recheckAll?.(interrupted);
			return results && new Map(Array.from(results, ([path, diagnostics]) => [path, note(path, diagnostics)]));
		},
	};
}
