/**
 * Cuts a change that several made together into one edit for each, so that each can be undone alone.
 * Invariant: only a file's latest edit is split, and its parts lead from the same bytes to the same bytes.
 */

import {countChangedLines} from '../diff/file-diff.js';
import {modeOf, stateOf} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Store} from '../store/store.js';

/** `between` is what the file held between the parts. Gives the later parts, of which there are none if it stays whole. */
export function splitEntry(store: Store, entry: LogEntry, between: readonly Buffer[]): LogEntry[] {
	const {blobs, log} = store;
	const {id, path, kind, undone, changedAt, checkout, offline} = entry;
	const isSplittable = (kind === 'modify' || kind === 'create') && !undone && log.latestTouching(path)?.id === id;
	if (!isSplittable || between.length === 0) return [];
	return store.transaction(() => {
		const states = between.map(bytes => {
			const state = stateOf(modeOf(entry.after), bytes);
			blobs.put(state, bytes);
			return state;
		});
		const burst = log.get(log.lastId)?.burst === entry.burst ? entry.burst : log.lastId + 1;
		const [firstEnd = entry.after] = states;
		log.shorten({...entry, after: firstEnd, lines: countChangedLines(entry.before, firstEnd, blobs.load)});
		const shared = {path, changedAt, checkout, burst, offline, partOf: entry.partOf ?? id};
		return states.map((before, at) => {
			const after = states[at + 1] ?? entry.after;
			return log.append({
				...shared,
				kind: 'modify',
				before,
				after,
				lines: countChangedLines(before, after, blobs.load),
			});
		});
	});
}
