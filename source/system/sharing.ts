import QuickLRU from 'quick-lru';
import {remembered} from './collections.js';

const MOST_SHARED = 10_000;

/** Gives one copy for equal values, which must survive JSON and never be changed. Parsing makes a new one of each. */
export function sharing(): <Value>(value: Value) => Value {
	const known = new QuickLRU<string, unknown>({maxSize: MOST_SHARED});
	return <Value>(value: Value) => value && (remembered(known, JSON.stringify(value), () => value) as Value);
}
