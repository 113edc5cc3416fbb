/** Erases and moves whole histories. One that an engine is using is refused. */

import {storeDir} from '../project/places.js';
import {removeCheckerFiles} from '../project/project-record.js';
import {UserError} from '../system/errors.js';
import {shellWord} from '../system/shell-word.js';
import {eraseStore, moveStore, type StoreChange} from './store/move-store.js';

function refuseIfInUse(change: StoreChange, root: string): void {
	if (change.kind === 'done') return;
	const cause = `sidelight (pid ${change.pid ?? 'unknown'}) is using the history of ${root}.`;
	throw new UserError({cause, nextStep: `End it with "sidelight -C ${shellWord(root)} stop", then try again.`}, 1);
}

export function eraseHistory(root: string, folder = storeDir(root)): void {
	refuseIfInUse(eraseStore(folder), root);
	removeCheckerFiles(folder);
}

export const moveHistory = (formerRoot: string, root: string): void =>
	refuseIfInUse(moveStore(storeDir(formerRoot), storeDir(root), root, formerRoot), formerRoot);
