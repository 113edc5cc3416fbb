import {useMemo} from 'react';
import {eventOfRun, inTimelineOrder, type TimelineEvent} from '../../model/timeline-events.js';
import {useFetched} from '../hooks/use-fetched.js';
import {useModel, useTree} from '../state/tree-state.js';
import {useHistoryRevision} from '../state/use-history-revision.js';

const NONE: readonly TimelineEvent[] = [];

/** Oldest first. All but the test runs are read only while `isShown`. */
export function useTimelineEvents(isShown: boolean): readonly TimelineEvent[] {
	const {actions} = useTree();
	const revision = useHistoryRevision();
	const lastHookAt = useModel(model => (isShown ? model.lastHookAt : undefined));
	// biome-ignore lint/correctness/useExhaustiveDependencies: an edit, a commit or a hook may have brought a new event
	const fetch = useMemo(
		() => (isShown ? () => actions.timelineEvents() : undefined),
		[isShown, actions, revision, lastHookAt],
	);
	const read = useFetched(fetch, false).value ?? NONE;
	const testRuns = useModel(model => model.testRuns);
	return useMemo(() => [...read, ...testRuns.map(eventOfRun)].sort(inTimelineOrder), [read, testRuns]);
}
