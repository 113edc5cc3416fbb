/** The bisect of each working tree. It runs in the screen's process, which has the person's own environment. */
import {useEffect, useState} from 'react';
import type {HistoryActions} from '../../model/actions.js';
import {
	type BisectObserver,
	type BisectRequest,
	type Finding,
	type Progress,
	USUAL_LIMIT_SECONDS,
} from '../../model/bisect.js';
import type {TestRun} from '../../model/test-runs.js';
import {messageFor} from '../../system/bug-log.js';
import {type ErrorMessage, UserError} from '../../system/errors.js';
import {useScreen} from '../state/screen-state.js';
import {shareHook} from '../state/share-hook.js';
import {useTree} from '../state/tree-state.js';

export interface Bisection {
	run: TestRun;
	/** One for each run of the command. */
	steps: readonly Progress[];
	/** Missing while it runs. */
	outcome?: Finding | ErrorMessage;
	endedAt?: number;
}

/** Whether it is under way, or no tests have run since it ended. */
export const isCurrent = (bisection: Bisection | undefined, testRuns: readonly TestRun[]): bisection is Bisection =>
	!!bisection && (bisection.endedAt ?? Number.POSITIVE_INFINITY) > (testRuns.at(-1)?.time ?? 0);

export type RunBisect = (
	request: BisectRequest,
	history: HistoryActions,
	observer: BisectObserver,
) => Promise<Finding>;

function useBisectState({runBisect}: {runBisect: RunBisect}) {
	const {say} = useScreen();
	const {root, actions} = useTree();
	const [byRoot, setByRoot] = useState<Record<string, Bisection | undefined>>({});
	const [cancels] = useState(new Map<string, AbortController>());
	const set = (bisection: Bisection | undefined) => setByRoot(all => ({...all, [root]: bisection}));

	useEffect(
		() => () => {
			for (const cancel of cancels.values()) cancel.abort();
		},
		[cancels],
	);

	/** Never rejects. */
	async function start(run: TestRun): Promise<void> {
		const cancel = new AbortController();
		const {signal} = cancel;
		cancels.set(root, cancel);
		let steps: Progress[] = [];
		function onProgress(progress: Progress): void {
			steps = [...steps.slice(0, progress.run - 1), progress];
			if (!signal.aborted) set({run, steps});
		}
		set({run, steps});
		const {command, folder} = run;
		const request = {root, command, folder, words: ['bash', '-c', command], limitSeconds: USUAL_LIMIT_SECONDS};
		let outcome: Bisection['outcome'];
		try {
			outcome = await runBisect(request, actions, {signal, onProgress});
		} catch (error) {
			if (!signal.aborted) outcome = messageFor(error, 'bisecting');
			// The run that was cancelled may have changed the project.
			else if (error instanceof UserError) say(error.details.cause);
		}
		if (signal.aborted) return;
		set({run, steps, outcome, endedAt: Date.now()});
	}

	function cancel(): void {
		cancels.get(root)?.abort();
		set(undefined);
		say('The bisect is cancelled.');
	}

	return {bisection: byRoot[root], start, cancel};
}

export const [BisectProvider, useBisect] = shareHook(useBisectState);
