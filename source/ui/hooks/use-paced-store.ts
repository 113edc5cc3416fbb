import {useEffect, useState} from 'react';
import {createStore, type Store} from '../state/store.js';
import {useTerminal} from './use-terminal.js';

const FRAME_GAP_MS = 100;

/** Follows a source that may change all the time: at once when a key has waited for work, and otherwise at a pace. */
export function usePacedStore<Value>(subscribe: Store<Value>['subscribe'], getLatest: () => Value): Store<Value> {
	const {inputs, onLayout} = useTerminal();
	const [store] = useState(() => createStore(getLatest()));
	useEffect(() => {
		let timer: NodeJS.Timeout | undefined;
		let drawnAt = 0;
		const stopTiming = onLayout(() => {
			drawnAt = Date.now();
		});
		function update(): void {
			clearTimeout(timer);
			timer = undefined;
			drawnAt = Date.now();
			store.set(getLatest());
		}
		const stopFollowing = subscribe(() => {
			timer ??= setTimeout(update, Math.max(0, drawnAt + FRAME_GAP_MS - Date.now()));
		});
		inputs.on('work-done', update);
		store.set(getLatest());
		return () => {
			stopFollowing();
			stopTiming();
			inputs.off('work-done', update);
			clearTimeout(timer);
		};
	}, [store, inputs, onLayout, subscribe, getLatest]);
	return store;
}
