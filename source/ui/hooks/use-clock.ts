import {useSyncExternalStore} from 'react';
import {createStore} from '../state/store.js';

const TICK_MS = 5000;

// One timer for all, so that a tick is one frame.
const clock = createStore(0);
setInterval(() => clock.set(clock.get() + 1), TICK_MS).unref();

/** For a plain value that depends on the time: draws the component again when a tick finds it changed. */
export const useClockValue = <Value>(read: () => Value): Value => useSyncExternalStore(clock.subscribe, read);

/** Draws the component again at each tick, for the ages that it shows. */
export function useClock(showsAges = true): void {
	useClockValue(() => showsAges && clock.get());
}
