import {setImmediate as nextTurn} from 'node:timers/promises';
import {useEffect, useState} from 'react';
import {clamp} from '../../system/clamp.js';
import {createStore, type ValueStore} from '../state/store.js';
import {useTerminal} from './use-terminal.js';

/** Frames that no key asked for take about a tenth of the time at most, so that a key seldom waits behind one. */
const gapAfter = (frameMs: number): number => clamp(10 * frameMs, 100, 300);

/** Follows a source that may change all the time: at once when a key has waited for work, and otherwise at a pace. */
export function usePacedStore<Value>(
	subscribe: ValueStore<Value>['subscribe'],
	getLatest: () => Value,
): ValueStore<Value> {
	const {inputs, onLayout} = useTerminal();
	const [store] = useState(() => createStore(getLatest()));
	useEffect(() => {
		let timer: NodeJS.Timeout | undefined;
		let drawnAt = 0;
		let frameMs = 0;
		const stopTiming = onLayout(() => {
			drawnAt = Date.now();
		});
		async function update(): Promise<void> {
			clearTimeout(timer);
			timer = undefined;
			const startedAt = Date.now();
			drawnAt = startedAt;
			store.set(getLatest());
			// React renders in this turn, and Ink makes its frame in the next.
			await nextTurn().then(nextTurn);
			frameMs = Date.now() - startedAt;
		}
		const stopFollowing = subscribe(() => {
			timer ??= setTimeout(update, Math.max(0, drawnAt + gapAfter(frameMs) - Date.now()));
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
