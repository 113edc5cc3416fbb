import {isFields} from '../system/fields.js';

const DEEPEST = 32;
const SHORT_STRING = 200;
const LEAST_ENTRIES = 50;

/**
 * A copy that is safe to print or send to another thread: about `characters` of text in all, and not nested deep
 * enough to overflow a stack. Each cut is marked.
 */
export function bounded<Value>(value: Value, characters: number): Value {
	let room = characters;
	function copy(each: unknown, depth: number): unknown {
		room--;
		if (typeof each === 'string') {
			// Short strings are names and tags, which must survive a long neighbour.
			const kept = Math.max(room, SHORT_STRING);
			room -= each.length;
			if (each.length <= kept) return each;
			return `${each.slice(0, kept)}\n[… ${(each.length - kept).toLocaleString('en-US')} more characters]`;
		}
		if (typeof each !== 'object' || each === null) return each;
		if (depth > DEEPEST) return '[… nested deeper]';
		const entries: [string, unknown][] = [];
		for (const [key, item] of Object.entries(each)) {
			const isCut = room < 0 && entries.length >= LEAST_ENTRIES;
			entries.push([key, isCut ? '[… more]' : copy(item, depth + 1)]);
			if (isCut) break;
		}
		return isFields(each) ? Object.fromEntries(entries) : entries.map(([, item]) => item);
	}
	return copy(value, 0) as Value;
}
