/** Compares versions by the lines that someone has written, whatever a formatter or git has made of their layout. */
import {hash} from 'node:crypto';
import {lineChanges} from '../../system/line-changes.js';

const LAYOUT = /[ \t\r'"`,;]|^\xef\xbb\xbf/g;
const MOST_SAMPLED = 20;

const asLines = (bytes: Buffer): string[] => bytes.toString('latin1').replace(LAYOUT, '').split('\n');

/** None for a file that is not text. */
export function workLines(bytes: Buffer | undefined): Set<string> {
	if (!bytes || bytes.includes(0)) return new Set();
	return new Set(asLines(bytes).filter(line => /[\w\x80-\xff]/.test(line)));
}

/** git may store other line ends than the working tree has. */
export function isSameText(a: Buffer, b: Buffer): boolean {
	const withoutReturns = (bytes: Buffer) => bytes.toString('latin1').replaceAll('\r\n', '\n');
	return a.equals(b) || (!a.includes(0) && withoutReturns(a) === withoutReturns(b));
}

/** Whether `after` is as `committed` has it wherever `before` had one of these lines. */
export function isPutBack(committed: Buffer, before: Buffer, after: Buffer, work: ReadonlySet<string>): boolean {
	const original = asLines(committed);
	const lines = asLines(before);
	const places = lineChanges(original, lines).filter(({newStart, newEnd}) =>
		lines.slice(newStart, newEnd).some(line => work.has(line)),
	);
	const changes = lineChanges(original, asLines(after));
	return places.every(place => changes.every(each => each.oldEnd < place.oldStart || each.oldStart > place.oldEnd));
}

/** The lines may be secret, and must not outlive `forget`'s erasing of their file. */
const lineHash = (line: string): string => hash('sha1', line, 'base64').slice(0, 12);

/** Enough to know the work again. */
export function sampleOf(work: ReadonlySet<string>): string[] {
	const step = Math.ceil(work.size / MOST_SAMPLED);
	return [...work].filter((_, at) => at % step === 0).map(lineHash);
}

export function holdsSample(bytes: Buffer | undefined, sample: readonly string[]): boolean {
	const hashes = new Set(Array.from(workLines(bytes), lineHash));
	return sample.filter(each => hashes.has(each)).length > sample.length / 2;
}
