import {useMemo} from 'react';
import {useModel, useRepository, useTree} from './tree-state.js';

/** Another object whenever what the history has to say may have changed: by an edit, a mark, a commit or a restart. */
export function useHistoryRevision(): object {
	const {root} = useTree();
	const edits = useModel(model => model.edits);
	const markedAt = useModel(model => model.markedAt);
	const gitKey = useRepository(({trees}) => trees.find(tree => tree.root === root)?.gitKey);
	const isWatched = useRepository(({trees}) => trees.find(tree => tree.root === root)?.isWatched);
	return useMemo(() => ({edits, markedAt, gitKey, isWatched}), [edits, markedAt, gitKey, isWatched]);
}
