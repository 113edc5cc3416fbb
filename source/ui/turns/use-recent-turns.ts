/** Fetches the turns' verdicts, and again after each change, but never more than a small share of the time. */
import {useEffect, useMemo, useRef, useState} from 'react';
import type {Verdicts} from '../../model/turns.js';
import {messageFor} from '../../system/bug-log.js';
import type {ErrorMessage} from '../../system/errors.js';
import {inTime} from '../../system/in-time.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {useModel, useRepository, useTree} from '../state/tree-state.js';
import {useHistoryRevision} from '../state/use-history-revision.js';

const PAUSE = {leastMs: 100, mostMs: 10_000, timesTheWork: 5};
/** A key that is typed at the start is meant for the turns, if there are any. */
const KEYS_WAIT_MS = 1000;

export interface RecentTurns {
	verdicts?: Verdicts;
	error?: ErrorMessage;
	/** Whether nothing has changed since. */
	isCurrent: boolean;
}

/** Another object whenever a verdict may have changed. Undefined while no agent has been heard of. */
function useRevision(since: number): object | undefined {
	const history = useHistoryRevision();
	const {edits, lastHookAt, problemFiles, concerns, failingTests, testRuns, unchecked, isChecking} = useModel(
		all => all,
	);
	const hasAgent =
		useMemo(() => edits.some(({author}) => author.kind === 'agent'), [edits]) || lastHookAt !== undefined;
	const sessions = useRepository(state => state.sessions);
	// biome-ignore lint/correctness/useExhaustiveDependencies: they are what a verdict rests on
	return useMemo(
		() => (hasAgent ? {} : undefined),
		[
			hasAgent,
			since,
			history,
			sessions,
			lastHookAt,
			problemFiles,
			concerns,
			failingTests,
			testRuns,
			unchecked,
			isChecking,
		],
	);
}

export function useRecentTurns(since: number): RecentTurns {
	const {actions} = useTree();
	const {inputs} = useTerminal();
	const revision = useRevision(since);
	const [fetched, setFetched] = useState<Omit<RecentTurns, 'isCurrent'> & {revision?: object}>({});
	const [isResting, setResting] = useState(false);
	const rest = useRef<NodeJS.Timeout>(undefined);
	useEffect(() => () => clearTimeout(rest.current), []);
	useEffect(() => {
		if (isResting || !revision || fetched.revision === revision) return;
		setResting(true);
		const startedAt = performance.now();
		const fetching = actions
			.recentTurns(since)
			.then(
				verdicts => setFetched({verdicts, revision}),
				error => setFetched({error: messageFor(error, 'reading the turns'), revision}),
			)
			.then(() => {
				const pause = Math.min(PAUSE.mostMs, PAUSE.timesTheWork * (performance.now() - startedAt));
				rest.current = setTimeout(setResting, Math.max(PAUSE.leastMs, pause), false).unref();
			});
		if (!fetched.revision) inputs.waitFor(inTime(fetching, KEYS_WAIT_MS));
	}, [isResting, revision, fetched, since, actions, inputs]);
	return {...fetched, isCurrent: fetched.revision === revision};
}
