/**
 * Splits a change that several calls made together into one edit for each, so that each can be undone alone.
 * Invariant: only a file's latest edit is split, and its parts lead from the same bytes to the same bytes.
 */
import {isUtf8} from 'node:buffer';
import {textsBetween} from '../../agents/authors/call-chain.js';
import {EXACT_SLACK_MS, MEMORY_MS} from '../../agents/authors/call-times.js';
import type {WritingCall} from '../../model/agent-events.js';
import {lineCounts, versionOf} from '../diff/file-diff.js';
import {modeOf, stateOf} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Store} from '../store/store.js';

const CALLS_PER_FILE = 32;

const mayHaveMade = ({changedAt}: LogEntry, {startedAt, endedAt, failed}: WritingCall): boolean =>
	!failed && changedAt >= startedAt - EXACT_SLACK_MS && changedAt <= (endedAt ?? changedAt) + EXACT_SLACK_MS;

const isSplittable = ({kind, undone, author}: LogEntry): boolean =>
	(kind === 'modify' || kind === 'create') && !undone && !(author.kind === 'agent' && author.certainty === 'exact');

export class Splitter {
	readonly #calls = new Map<string, WritingCall[]>();

	expect(path: string, call: WritingCall): void {
		for (const [each, calls] of this.#calls)
			if (calls.every(({startedAt}) => startedAt < call.startedAt - MEMORY_MS)) this.#calls.delete(each);
		const others = this.#calls.get(path)?.filter(({toolUseId}) => toolUseId !== call.toolUseId) ?? [];
		this.#calls.set(path, [...others, call].slice(-CALLS_PER_FILE));
	}

	/** Gives the entry as it is now, and then the new ones. Undefined if it stays whole. */
	split(store: Store, entry: LogEntry): [LogEntry, ...LogEntry[]] | undefined {
		const {blobs, log} = store;
		const calls = this.#calls.get(entry.path)?.filter(call => mayHaveMade(entry, call)) ?? [];
		if (calls.length < 2 || !isSplittable(entry) || log.latestTouching(entry.path)?.id !== entry.id)
			return undefined;
		const [before, after] = [versionOf(entry.before, blobs.load), versionOf(entry.after, blobs.load)];
		const texts = textsBetween(calls, {before, after});
		const survivesAsText = (state: string) => isUtf8(blobs.load(state) ?? Buffer.alloc(0));
		if (texts.length === 0 || ![entry.before, entry.after].every(survivesAsText)) return undefined;

		return store.transaction(() => {
			const between = texts.map(text => {
				const bytes = Buffer.from(text);
				const state = stateOf(modeOf(entry.after), bytes);
				blobs.put(state, bytes);
				return state;
			});
			const {id, path, changedAt, checkout, offline} = entry;
			const burst = log.get(log.lastId)?.burst === entry.burst ? entry.burst : log.lastId + 1;
			const [firstEnd = entry.after] = between;
			const first = {...entry, after: firstEnd, lines: lineCounts(entry.before, firstEnd, blobs.load)};
			log.shorten(first);
			const parts = between.map((before, at) => {
				const after = between[at + 1] ?? entry.after;
				const lines = lineCounts(before, after, blobs.load);
				const shared = {path, changedAt, checkout, burst, offline, partOf: entry.partOf ?? id};
				return log.append({...shared, kind: 'modify', before, after, lines});
			});
			return [first, ...parts];
		});
	}
}
