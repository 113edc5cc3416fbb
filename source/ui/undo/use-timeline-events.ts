import {useMemo} from 'react';
import {inTimelineOrder, type Landmark, landmarkOfRun} from '../../model/timeline-events.js';
import {useFetched} from '../hooks/use-fetched.js';
import {useModel, useTree} from '../state/tree-state.js';
import {useHistoryRevision} from '../state/use-history-revision.js';

const NONE: readonly Landmark[] = [];

/** Oldest first. All but the test runs are read only while `isShown`. */
export function useLandmarks(isShown: boolean): readonly Landmark[] {
	const {actions} = useTree();
	const revision = useHistoryRevision();
	const lastHookAt = useModel(model => (isShown ? model.lastHookAt : undefined));
	// biome-ignore lint/correctness/useExhaustiveDependencies: an edit, a commit or a hook may have brought another
	const fetch = useMemo(
		() => (isShown ? () => actions.landmarks() : undefined),
		[isShown, actions, revision, lastHookAt],
	);
	const read = useFetched(fetch, false).value ?? NONE;
	const testRuns = useModel(model => model.testRuns);
	return useMemo(() => [...read, ...testRuns.map(landmarkOfRun)].sort(inTimelineOrder), [read, testRuns]);
}
