import type {RemovedTree} from '../../project/project-record.js';
import {logBug} from '../../system/bug-log.js';
import {startWorker} from '../../system/worker-calls.js';

export interface Slimming {
	/** Never rejects. */
	done: Promise<void>;
	/** What is left waits for a later instance. */
	stop(): Promise<void>;
}

/** On a thread of its own, so that no hook waits for it. Undefined if there is nothing to do. */
export function startSlimming(trees: readonly RemovedTree[]): Slimming | undefined {
	if (trees.length === 0) return undefined;
	const worker = startWorker<{slim(tree: RemovedTree): void; cancel(): void}>('slim');
	let isStopped = false;
	async function slimAll(): Promise<void> {
		for (const tree of trees)
			if (!isStopped)
				await worker.call.slim(tree).catch(error => logBug(error, "slimming a removed tree's history"));
		await worker.stop();
	}
	const done = slimAll();
	return {
		done,
		async stop() {
			isStopped = true;
			// The call is rejected if the thread has ended already.
			await Promise.allSettled([worker.call.cancel(), done]);
		},
	};
}
