import {type Merge, merge} from './merge.js';
import {mergeNotebooks} from './notebooks/merge-notebooks.js';
import {isNotebookPath, readNotebook} from './notebooks/notebook.js';

/** By cell for a notebook, and by line for any other file. Two valid notebooks never make an invalid one. */
export function mergeFile(path: string, base: Buffer, present: Buffer, target: Buffer): Merge {
	const now = isNotebookPath(path) ? readNotebook(present) : undefined;
	const [from, to] = now ? [base, target].map(readNotebook) : [];
	if (now && from && to) return mergeNotebooks(from, now, to);
	const merged = merge(base, present, target);
	const isBroken = to && merged.kind === 'merged' && !readNotebook(merged.bytes);
	return isBroken ? {kind: 'conflict', why: 'it has changed since, and would no longer be a notebook'} : merged;
}
