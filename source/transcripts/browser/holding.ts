import {Matcher} from '../search/matcher.js';
import type {Seek} from './transcript-cursor.js';

/** Wants the steps that hold this text, and parses only those whose bytes might. */
export function holding(text: string): Seek['isWanted'] {
	const matcher = new Matcher(text);
	return (source, row) =>
		source.linesOf(row).some(line => matcher.mayBeIn(source.line(line))) &&
		matcher.snippetOf(source.step(row).step) !== undefined;
}
