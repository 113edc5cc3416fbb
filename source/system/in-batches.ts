import {setImmediate as nextTurn} from 'node:timers/promises';

const BATCH = 256;

/**
 * Works through many items without holding up the event loop. The work on one batch runs side by side, and all of it
 * has ended by the time that a failure is passed on.
 */
export async function inBatches<Item>(
	items: Iterable<Item>,
	work: (item: Item) => unknown,
	signal?: AbortSignal,
): Promise<void> {
	let batch: unknown[] = [];
	try {
		for (const item of items) {
			batch.push(work(item));
			if (batch.length < BATCH) continue;
			await Promise.all([...batch, nextTurn()]);
			batch = [];
			signal?.throwIfAborted();
		}
		await Promise.all(batch);
	} catch (error) {
		await Promise.allSettled(batch);
		throw error;
	}
}
