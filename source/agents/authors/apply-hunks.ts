/** Applies a patch's hunks, which have no line numbers, in the ways that clients do. */
import type {PatchHunk} from '../../model/agent-events.js';

const PLAIN_SIGNS: [RegExp, string][] = [
	[/[\u2010-\u2015\u2212]/g, '-'],
	[/[\u2018-\u201b]/g, "'"],
	[/[\u201c-\u201f]/g, '"'],
	[/\s/g, ' '],
];

/** A line is looked for as it stands, and then ever more loosely. */
const FORMS: ((line: string) => string)[] = [
	line => line.replace(/\r$/, ''),
	line => line.trimEnd(),
	line => line.trim(),
	line => PLAIN_SIGNS.reduce((text, [signs, plain]) => text.replace(signs, plain), line.trim()),
];

function placeOf(wanted: readonly string[], lines: readonly string[], from: number): number | undefined {
	for (const formOf of FORMS) {
		const forms = wanted.map(formOf);
		for (let at = from; at + forms.length <= lines.length; at++)
			if (forms.every((form, offset) => form === formOf(lines[at + offset] ?? ''))) return at;
	}
	return undefined;
}

const oldLinesOf = (signed: readonly string[]) => signed.filter(line => line[0] !== '+').map(line => line.slice(1));

/** Where the hunk's old lines are, with those of its lines that count. One that only adds goes at the end. */
function locate({below, lines: signed, isAtEnd}: PatchHunk, lines: readonly string[], from: number) {
	const anchor = below === undefined ? from - 1 : placeOf([below], lines, from);
	if (anchor === undefined) return undefined;
	// A blank last line may only stand for the file's last line break.
	for (const own of signed.at(-1) === ' ' ? [signed, signed.slice(0, -1)] : [signed]) {
		const old = oldLinesOf(own);
		const atEnd = isAtEnd ? placeOf(old, lines, Math.max(anchor + 1, lines.length - old.length)) : undefined;
		const at = old.length === 0 ? lines.length : (atEnd ?? placeOf(old, lines, anchor + 1));
		if (at !== undefined) return {at, own, next: old.length === 0 ? anchor + 1 : at + old.length};
	}
	return undefined;
}

/** The texts that may come of it: lines of context stay as the file has them, or become the patch's. None if it does not fit. */
export function afterHunks(text: string, hunks: readonly PatchHunk[]): string[] {
	const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
	const ending = text.includes('\r\n') ? '\r' : '';
	const places: {at: number; own: readonly string[]}[] = [];
	let from = 0;
	for (const hunk of hunks) {
		const place = locate(hunk, lines, from);
		if (!place) return [];
		places.push(place);
		from = place.next;
	}
	places.sort((a, b) => a.at - b.at);

	function result(keepsContext: boolean): string {
		let patched = '';
		let next = 0;
		const copyUpTo = (end: number) => {
			for (; next < end; next++) patched += `${lines[next]}\n`;
		};
		for (const {at, own} of places) {
			copyUpTo(at);
			for (const line of own) {
				if (line[0] === ' ' && keepsContext) copyUpTo(next + 1);
				else if (line[0] !== '+') next++;
				if (line[0] === '+' || (line[0] === ' ' && !keepsContext)) patched += `${line.slice(1)}${ending}\n`;
			}
		}
		copyUpTo(lines.length);
		return patched;
	}
	return [...new Set([result(true), result(false)])];
}
