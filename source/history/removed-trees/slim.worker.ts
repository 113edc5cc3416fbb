import type {RemovedTree} from '../../project/project-record.js';
import {serveCalls} from '../../system/worker-calls.js';
import {slimStore} from './slim-store.js';

let isCancelled = false;

serveCalls(() => ({
	slim: (tree: RemovedTree) => slimStore(tree, () => isCancelled),
	cancel() {
		isCancelled = true;
	},
}));
