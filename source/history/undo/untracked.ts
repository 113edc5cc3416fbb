/**
 * What an undo does about files that have left tracking.
 * Invariant: changes made to one since then are on no record, so it is put back only where nothing stands.
 */
import {basename} from 'node:path';
import {ABSENT} from '../state.js';
import type {Departure} from '../store/departures.js';
import type {LogEntry} from '../store/log.js';
import type {Draft} from './draft.js';

export function restoreDeparted(draft: Draft, {path, state}: Departure): void {
	if (draft.outOfReach.has(path) || draft.get(path) === state) return;
	if (draft.get(path) === ABSENT && draft.canRestore(state)) draft.set(path, state);
	else draft.markOutOfReach(path);
}

/** To take back an edit to a .gitignore is also to take back what it hid. */
export function restoreHiddenBy(draft: Draft, entries: readonly LogEntry[]): void {
	const first = entries.find(entry => basename(entry.path) === '.gitignore');
	if (!first) return;
	const {store, isTracked} = draft.context;
	const isTrackedAfterwards = draft.trackingAfterwards();
	// Files leave before the rest of their batch is logged.
	const latest = new Map(store.departures.since(first.burst - 1).map(departure => [departure.path, departure]));
	for (const [path, departure] of latest) {
		const isPlanned = draft.get(path) !== draft.present(path);
		if (!isPlanned && !isTracked(path) && isTrackedAfterwards(path)) restoreDeparted(draft, departure);
	}
}

/** Gives a test for whether a rewind may write a file that is ignored now. */
export function rewindReach(draft: Draft): (path: string) => boolean {
	const {store} = draft.context;
	const isTrackedAfterwards = draft.trackingAfterwards();
	// Format 1 recorded files that git ignores, such as keys. What it knows of them is not brought back.
	const upgraded = Number(store.fact('upgraded') ?? 0);
	const wasRightlyTracked = (path: string) =>
		!!store.departures.latestOf(path) || store.log.touching(path).some(entry => entry.id > upgraded);
	return path => isTrackedAfterwards(path) || (draft.present(path) === ABSENT && wasRightlyTracked(path));
}
