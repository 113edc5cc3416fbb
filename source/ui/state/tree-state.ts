/** The repository as components see it, and the one working tree whose model and actions the panes use. */
import {useEffect, useMemo, useState, useSyncExternalStore} from 'react';
import {type Model, startingModel} from '../../model/model.js';
import type {RepositoryApi, RepositoryState} from '../../model/repository.js';
import {usePacedStore} from '../hooks/use-paced-store.js';
import type {Action} from '../keys.js';
import {useScreen} from './screen-state.js';
import {shareHook} from './share-hook.js';

/** For the instant between a tree's removal and the switch away from it. */
const NO_MODEL = startingModel('');

interface Shown {
	root: string;
	/** The key's action that led here, and is still to be done. */
	action?: Action;
}

function useTreeState({repository, ownRoot}: {repository: RepositoryApi; ownRoot: string}) {
	const {say, closeOverlay} = useScreen();
	const store = usePacedStore(repository.subscribe, repository.getState);
	const [shown, setShown] = useState<Shown>({root: ownRoot});
	const isGone = useSyncExternalStore(
		store.subscribe,
		() => !store.get().trees.some(({root}) => root === shown.root),
	);
	const notice = useSyncExternalStore(store.subscribe, () => store.get().notice);

	useEffect(() => notice && say(notice.text), [notice, say]);
	useEffect(() => {
		if (!isGone) return;
		// An open menu's edits are those of the tree that has gone.
		closeOverlay();
		setShown({root: ownRoot});
		say(`${shown.root} has been removed. "sidelight recover" still has its files.`);
	}, [isGone, shown, ownRoot, say, closeOverlay]);

	return useMemo(() => {
		function showTree(root: string, action?: Action): void {
			repository.watch(root);
			setShown({root, action});
		}
		return {...shown, store, actions: repository.actionsOf(shown.root), actionsOf: repository.actionsOf, showTree};
	}, [shown, store, repository]);
}

export const [TreeProvider, useTree] = shareHook(useTreeState);

/** Draws the component again when that part changes. `select` must return a part of the state, never a copy. */
export function useRepository<Part>(select: (state: RepositoryState) => Part): Part {
	const {store} = useTree();
	return useSyncExternalStore(store.subscribe, () => select(store.get()));
}

/** The same for the model of the tree that is shown. */
export function useModel<Part>(select: (model: Model) => Part): Part {
	const {root} = useTree();
	return useRepository(({trees}) => select(trees.find(tree => tree.root === root)?.model ?? NO_MODEL));
}
