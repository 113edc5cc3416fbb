import {isDeepStrictEqual} from 'node:util';

/** The value that is already held, if the next is equal to it. A reader can then tell by identity what has changed. */
export const keepIfEqual = <Value>(held: Value | undefined, next: Value): Value =>
	isDeepStrictEqual(held, next) ? (held as Value) : next;
