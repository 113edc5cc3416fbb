/**
 * Shares work on many files between this thread and a second one.
 * Invariant: all of the work has ended by the time that a failure is passed on.
 */
import {setImmediate as nextTurn} from 'node:timers/promises';
import type {Remote} from '../../system/remote.js';
import {startWorker} from '../../system/worker-calls.js';
import {batchJobs} from './batch-jobs.js';
import {hasSameStats, type PathStats, unpackStats} from './packed-stats.js';

const BATCH = 256;
/** With fewer files, this thread could be done before the other has started. */
const LEAST_SHARED = 1000;

type Jobs = typeof batchJobs | Remote<typeof batchJobs>;

export class DiskThreads {
	readonly #worker = startWorker<typeof batchJobs>('bisect-disk');

	/** Resolves to the results in the order of the items. */
	async share<Item, Result>(
		items: readonly Item[],
		work: (jobs: Jobs, batch: Item[]) => Result[] | Promise<Result[]>,
		signal?: AbortSignal,
	): Promise<Result[]> {
		const results: Result[][] = [];
		const failures: unknown[] = [];
		let taken = 0;
		async function takeBatches(jobs: Jobs): Promise<void> {
			while (taken * BATCH < items.length && failures.length === 0) {
				const at = taken++;
				results[at] = await work(jobs, items.slice(at * BATCH, (at + 1) * BATCH));
				if (jobs === batchJobs) await nextTurn();
				signal?.throwIfAborted();
			}
		}
		const {call} = this.#worker;
		// Twice, so that the other thread has its next batch at hand while this one is busy.
		const takers = items.length < LEAST_SHARED ? [batchJobs] : [call, call, batchJobs];
		await Promise.all(takers.map(jobs => takeBatches(jobs).catch(error => failures.push(error))));
		if (failures.length > 0) throw failures[0];
		return results.flat();
	}

	/** The entries that are no longer as they were, or are gone. */
	changedAmong<Entry extends PathStats>(entries: readonly Entry[], signal?: AbortSignal): Promise<Entry[]> {
		async function compare(jobs: Jobs, batch: Entry[]): Promise<Entry[]> {
			const paths = batch.map(({path}) => path);
			const now = unpackStats(paths, await jobs.look(paths));
			return batch.filter((entry, at) => !hasSameStats(entry, now[at]));
		}
		return this.share(entries, compare, signal);
	}

	stop(): Promise<void> {
		return this.#worker.stop();
	}
}
