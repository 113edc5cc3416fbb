/** Sums up a turn's runs of the tests. */
import type {Edit} from '../../model/edits.js';
import type {FailedRun} from '../../model/test-failures.js';
import type {TestRun} from '../../model/test-runs.js';
import type {TurnTests} from '../../model/turns.js';

/**
 * A failure of the turn's counts until it is seen mended. Otherwise the latest run does.
 * `failing` and `mended` are of all turns. `edits` are all that came before the next turn.
 */
export function testsOfTurn(
	runs: readonly TestRun[],
	{failing, mended}: {failing: readonly FailedRun[]; mended: readonly FailedRun[]},
	edits: readonly Edit[],
): TurnTests | null {
	const latest = runs.at(-1);
	if (!latest) return null;
	const standing = failing.filter(({run}) => runs.includes(run));
	const isLatestsCure = ({run, failures}: FailedRun) =>
		run.time >= latest.time &&
		(run === latest || failures.some(({name}) => latest.failures.some(each => each.name === name)));
	const cures = standing.length === 0 && latest.result === 'failed' ? mended.filter(isLatestsCure) : [];
	const failsOn = failing.some(({failures}) =>
		failures.some(({name}) => latest.failures.some(each => each.name === name)),
	);
	const cure = failsOn ? undefined : cures.map(({mendedBy}) => mendedBy).findLast(run => run?.result === 'passed');
	const {result, passed, failed, skipped, failures, editId} = standing.at(-1)?.run ?? cure ?? latest;
	const names = (standing.length > 0 ? standing.flatMap(each => each.failures) : failures).map(({name}) => name);
	return {
		outcome: result,
		passed,
		failed:
			standing.length > 0 && names.length > 0
				? Math.max(names.length, standing.length > 1 ? 0 : (failed ?? 0))
				: failed,
		skipped,
		failures: names,
		editsSince: edits.filter(({id}) => id > editId).length,
		wereMendedLater: cure !== undefined,
	};
}
