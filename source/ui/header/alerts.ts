/** What reaches a person who is looking elsewhere: the terminal's title and its bell. */
import {basename} from 'node:path';
import {useEffect, useRef} from 'react';
import {type RepositoryState, sessionCounts} from '../../model/repository.js';
import {count} from '../../system/words.js';
import {useTerminal, useTerminalTitle} from '../hooks/use-terminal.js';
import {useRepository} from '../state/tree-state.js';

/** Rings when a tree's check ends with new errors after none, and when a session begins to wait or ends its turn. */
function useBell({trees, sessions}: RepositoryState, isOn: boolean): void {
	const {terminal} = useTerminal();
	// By a tree's root or a session's id.
	const known = useRef(new Map<string, string>());
	useEffect(() => {
		const checked = trees.filter(({model}) => !model.isChecking);
		const states = [
			...checked.map(({root, model}) => ({key: root, state: model.counts.errors > 0 ? 'broken' : 'sound'})),
			...sessions.map(({id, state}) => ({key: id, state})),
		];
		const isNews = ({key, state}: {key: string; state: string}) => {
			const before = known.current.get(key);
			if (state === 'done') return before === 'working';
			return state !== before && (state === 'broken' || state === 'waiting');
		};
		if (isOn && states.some(isNews)) terminal.ring();
		for (const {key, state} of states) known.current.set(key, state);
	}, [trees, sessions, isOn, terminal]);
}

export function Alerts({root, bell}: {root: string; bell: boolean}): null {
	const state = useRepository(whole => whole);
	const errors = state.trees.reduce((sum, {model}) => sum + model.counts.errors, 0);
	const parts = [errors > 0 && count(errors, 'new error'), sessionCounts(state.sessions).join(', ')];
	useTerminalTitle([...parts.filter(Boolean), `sidelight ${basename(root)}`].join(' - '));
	useBell(state, bell);
	return null;
}
