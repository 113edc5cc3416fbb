import {useMemo} from 'react';
import type {Landmark} from '../../engine/api/landmarks.js';
import {useFetched} from '../hooks/use-fetched.js';
import {useModel, useTree} from '../state/tree-state.js';
import {useHistoryRevision} from '../state/use-history-revision.js';

const NONE: readonly Landmark[] = [];

/** Oldest first. They are read only while `isShown`. */
export function useLandmarks(isShown: boolean): readonly Landmark[] {
	const {actions} = useTree();
	const revision = useHistoryRevision();
	const lastHookAt = useModel(model => (isShown ? model.lastHookAt : undefined));
	// biome-ignore lint/correctness/useExhaustiveDependencies: an edit, a commit or a hook may have brought another
	const fetch = useMemo(
		() => (isShown ? () => actions.landmarks() : undefined),
		[isShown, actions, revision, lastHookAt],
	);
	return useFetched(fetch, false).value ?? NONE;
}
