/** What reaches a person who is looking elsewhere: the terminal's title and its bell. */
import {basename} from 'node:path';
import {useEffect, useRef} from 'react';
import {countFailing} from '../../model/counts.js';
import {type RepositoryState, sessionCounts} from '../../model/repository.js';
import {count} from '../../system/words.js';
import {useTerminal, useTerminalTitle} from '../hooks/use-terminal.js';
import {useRepository} from '../state/tree-state.js';

/** Rings for a tree's first new error or failing test, for each new concern, and when a session waits or ends its turn. */
function useBell({trees, sessions}: RepositoryState, isOn: boolean): void {
	const {terminal} = useTerminal();
	// By what it is about: a tree, a concern or a session.
	const known = useRef(new Map<string, string>());
	useEffect(() => {
		const checked = trees.filter(({model}) => !model.isChecking);
		const states = [
			...checked.map(({root, model}) => ({key: root, state: model.counts.errors > 0 ? 'broken' : 'sound'})),
			...trees.map(({root, model}) => ({
				key: `tests ${root}`,
				state: model.failingTests.length > 0 ? 'broken' : 'sound',
			})),
			...trees.flatMap(({root, model}) => model.concerns.map(({id}) => ({key: `${id} ${root}`, state: 'broken'}))),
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
	const failing = countFailing(state.trees.flatMap(({model}) => model.failingTests));
	const concerns = state.trees.reduce((sum, {model}) => sum + model.concerns.length, 0);
	const open = [
		errors > 0 && count(errors, 'new error'),
		failing > 0 && count(failing, 'failing test'),
		concerns > 0 && count(concerns, 'concern'),
	];
	const parts = [open.filter(Boolean).join(', '), sessionCounts(state.sessions).join(', ')];
	useTerminalTitle([...parts.filter(Boolean), `sidelight ${basename(root)}`].join(' - '));
	useBell(state, bell);
	return null;
}
