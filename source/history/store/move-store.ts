/** Moves and erases whole stores. Invariant: one that a process is using is left as it is. */

import {renameSync, rmSync} from 'node:fs';
import {writeRecord} from '../../project/project-record.js';
import type {StoreBusy} from '../types.js';
import {lockStore} from './lock.js';

export type StoreChange = {kind: 'done'} | StoreBusy;

function whileLocked(folder: string, work: () => void): StoreChange {
	const lock = lockStore(folder);
	if (lock.kind === 'busy') return lock;
	try {
		work();
		return {kind: 'done'};
	} finally {
		lock.release();
	}
}

export const moveStore = (from: string, to: string, root: string, formerRoot?: string): StoreChange =>
	whileLocked(from, () => {
		renameSync(from, to);
		writeRecord(to, root, formerRoot);
	});

export const eraseStore = (folder: string): StoreChange =>
	whileLocked(folder, () => rmSync(folder, {recursive: true, force: true}));
