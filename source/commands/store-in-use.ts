import {TroubleError} from '../base/trouble.js';
import type {StoreChange} from '../history/store/move-store.js';

export function refuseIfInUse(change: StoreChange, root: string): void {
	if (change.kind === 'done') return;
	const cause = `sidelight (pid ${change.pid ?? 'unknown'}) is using the history of ${root}.`;
	throw new TroubleError({cause, nextStep: 'Quit it, then try again.'}, 1);
}
