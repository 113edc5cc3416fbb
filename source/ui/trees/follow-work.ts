/** The Sessions pane lists the agents of every tree. Its keys act in the tree that holds the selected work. */
import {useEffect, useState} from 'react';
import type {WorkingTree} from '../../model/repository.js';
import {type AgentScope, editsInScope} from '../../model/scope.js';
import {someOf} from '../../system/words.js';
import type {KeyHandlers} from '../hooks/use-keys.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {useReportFailure} from '../hooks/use-terminal-input.js';
import type {Action} from '../keys.js';
import {useSessions} from '../sessions/sessions-state.js';
import {useScreen} from '../state/screen-state.js';
import {useTree} from '../state/tree-state.js';
import {treeName} from './tree-lines.js';

const WORK_ACTIONS: Action[] = ['undo', 'review', 'show-edits', 'show-problems'];

/** The trees with edits of the narrowest scope that has any. */
function treesHolding(trees: readonly WorkingTree[], scopes: readonly AgentScope[]): WorkingTree[] {
	const byScope = scopes.map(scope => trees.filter(({model}) => editsInScope(model.edits, scope).length > 0));
	return byScope.find(found => found.length > 0) ?? [];
}

/** Wraps key handlers so that each first switches to that tree. */
export function useTreeOfWork(): (handlers: KeyHandlers) => KeyHandlers {
	const {say} = useScreen();
	const {root, store, showTree} = useTree();
	const {selectedScopes} = useSessions();

	async function act(action: Action, handle: () => unknown): Promise<unknown> {
		const holding = treesHolding(store.get().trees, await selectedScopes());
		const target = holding.find(tree => tree.root === root) ?? holding[0];
		const others = holding.filter(tree => tree !== target).map(treeName);
		if (others.length > 0) say(`It also has edits in ${someOf(others, 2)}. Each worktree is undone by itself.`);
		return target && target.root !== root ? showTree(target.root, action) : handle();
	}
	return handlers =>
		Object.fromEntries(
			WORK_ACTIONS.map(action => [action, (key: string) => act(action, () => handlers[action]?.(key))]),
		);
}

/** Does, once, what the key that switched to this tree was for. */
export function useActionOnArrival(handlers: KeyHandlers): void {
	const {inputs} = useTerminal();
	const {action} = useTree();
	const report = useReportFailure();
	const [handle] = useState(() => action && handlers[action]);
	useEffect(() => {
		if (handle) inputs.waitFor(Promise.resolve(handle('')).catch(report));
	}, [handle, inputs, report]);
}
