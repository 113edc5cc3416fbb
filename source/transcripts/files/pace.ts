/** Keeps long work from holding its thread, and frequent news from flooding it. */
import {setImmediate as nextTurn, setTimeout as pause} from 'node:timers/promises';

const SLICE_MS = 1;
const FRAME_MS = 20;
let sliceEnd = 0;
let restEnd = 0;

/** Has long work rest for a moment, so that on a busy machine a key's frame gets the processor first. */
export function giveWay(): void {
	restEnd = performance.now() + FRAME_MS;
}

export const isSliceOver = (): boolean => performance.now() > sliceEnd;

/** Lets waiting keys and messages in, if this slice of time is used up. */
export async function yieldIfDue(): Promise<void> {
	if (!isSliceOver()) return;
	await nextTurn();
	if (performance.now() < restEnd) await pause(restEnd - performance.now());
	sliceEnd = performance.now() + SLICE_MS;
}

/** Gives a trigger. However often it is pulled, `work` runs once per delay, and never beside itself. */
export function batched(delayMs: number, work: () => void | Promise<void>): () => void {
	let state: 'idle' | 'due' | 'running' | 'running-and-due' = 'idle';
	async function run(): Promise<void> {
		state = 'running';
		await work();
		const isDue = state !== 'running';
		state = 'idle';
		if (isDue) trigger();
	}
	function trigger(): void {
		if (state === 'running') state = 'running-and-due';
		if (state !== 'idle') return;
		state = 'due';
		setTimeout(run, delayMs);
	}
	return trigger;
}
