/** Holds back problems that may be false, and makes the check incomplete in their place. */
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {Checker, CheckerContext, FileResults, Round, UncheckedFiles} from '../servers/adapter.js';

/** A file counts as unchecked if it is among `paths`, or if the rule covers one of its problems. */
export interface HoldBackRule extends UncheckedFiles {
	covers(path: string, diagnostic: LspDiagnostic): boolean;
}

/** `rulesFor` is asked at the start of each round. */
export function withHeldBackProblems(
	context: CheckerContext,
	rulesFor: (round: Round) => HoldBackRule[],
	create: (context: CheckerContext) => Checker,
): Checker {
	const found: FileResults = new Map();
	let rules: HoldBackRule[] = [];
	/** Whether an earlier rule may have hidden problems that are to be reported now. */
	let wasHoldingBack = false;
	const trusted = (path: string) =>
		(found.get(path) ?? []).filter(each => !rules.some(({covers}) => covers(path, each)));

	function note(path: string, diagnostics: LspDiagnostic[]): LspDiagnostic[] {
		if (diagnostics.length > 0) found.set(path, diagnostics);
		else found.delete(path);
		return trusted(path);
	}
	const inner = create({...context, report: (path, diagnostics) => context.report(path, note(path, diagnostics))});

	function uncheckedBy({reason, isInstall, paths, covers}: HoldBackRule): UncheckedFiles {
		const isHeld = (path: string) => found.get(path)?.some(each => each.severity !== 4 && covers(path, each));
		const withHeldProblems = [...found.keys()].filter(isHeld);
		return {reason, isInstall, paths: [...new Set([...paths, ...withHeldProblems])]};
	}

	return {
		...inner,
		async check(round) {
			wasHoldingBack ||= rules.length > 0;
			rules = rulesFor(round);
			for (const {path, kind} of round.changes) if (kind === 'deleted') found.delete(path);
			const outcome = await inner.check(round);
			if (outcome.kind !== 'checked') return outcome;
			if (wasHoldingBack || rules.length > 0) for (const path of found.keys()) context.report(path, trusted(path));
			wasHoldingBack = false;
			const unchecked = rules.map(uncheckedBy).filter(({paths}) => paths.length > 0);
			return {...outcome, unchecked: [...(outcome.unchecked ?? []), ...unchecked]};
		},
		async recheckAll(interrupted) {
			const results = await inner.recheckAll?.(interrupted);
			return results && new Map(Array.from(results, ([path, diagnostics]) => [path, note(path, diagnostics)]));
		},
	};
}
