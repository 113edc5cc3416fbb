/**
 * Sweeps the input sets, when asked and now and then. No events are used: inputs lie in too many folders.
 * Invariant: sweeps are spaced by what they cost, so that a large project idles as cheaply as a small one.
 */
import {setImmediate as yieldToEvents} from 'node:timers/promises';
import {Alarm} from '../../system/alarm.js';
import type {InputSet} from './input-set.js';

const LOOKS_PER_SLICE = 2000;
const IDLE = {leastMs: 2000, timesCost: 400};
/** One change is often the first of several, as in an install or a build. */
const AFTER_CHANGE = {leastMs: 200, timesCost: 20};

/** `onChange` is called when a sweep that nobody asked for has found changes. */
export function createSweeps(sets: () => InputSet[], beforeSweep: () => void, onChange: () => void) {
	let costMs = 0;
	let isStopped = false;
	const alarm = new Alarm(async () => {
		await sweep();
		if (!isStopped && sets().some(set => set.hasChanges)) onChange();
		plan(IDLE);
	});

	function plan({leastMs, timesCost}: typeof IDLE): void {
		if (!isStopped) alarm.setFor(performance.now() + Math.max(leastMs, timesCost * costMs));
	}

	async function sweep(): Promise<void> {
		beforeSweep();
		let cost = 0;
		let looks = 0;
		let sliceStart = performance.now();
		for (const set of sets()) {
			for (const _ of set.sweep()) {
				looks++;
				if (looks % LOOKS_PER_SLICE !== 0) continue;
				cost += performance.now() - sliceStart;
				await yieldToEvents();
				sliceStart = performance.now();
			}
		}
		costMs = cost + performance.now() - sliceStart;
	}

	function stop(): void {
		isStopped = true;
		alarm.clear();
	}

	return {sweep, soon: () => plan(AFTER_CHANGE), stop};
}
