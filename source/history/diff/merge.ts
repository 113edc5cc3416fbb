/**
 * Takes one change out of a file that has changed again since: a three-way merge, line by line, on bytes.
 * Invariant: every byte of the result comes from one of the inputs, and where their order is in doubt it is a conflict.
 */
import {type LineChange, lineChanges, splitLines} from './line-changes.js';

export type Merge = {kind: 'merged'; bytes: Buffer} | {kind: 'conflict'; text: string};

interface Units {
	encoding: 'latin1' | 'utf16le';
	newline: string;
}

type Side = 'present' | 'target';
type SidedChange = LineChange & {side: Side};

const CLASHES_SHOWN = 20;
const LINES_SHOWN = 40;

/** How to cut these versions into lines without harm, if they can be. Both encodings keep every byte. */
function unitsOf(versions: Buffer[]): Units | undefined {
	const allStartWith = (mark: number) =>
		versions.every(bytes => bytes.length >= 2 && bytes.length % 2 === 0 && bytes.readUInt16LE(0) === mark);
	if (allStartWith(0xfeff)) return {encoding: 'utf16le', newline: '\n'};
	if (allStartWith(0xfffe)) return {encoding: 'utf16le', newline: '\u0a00'};
	return versions.some(bytes => bytes.includes(0)) ? undefined : {encoding: 'latin1', newline: '\n'};
}

const isInsertion = (change: LineChange): boolean => change.oldStart === change.oldEnd;

/** Changes that only touch stay apart, except insertions at one place, whose order nobody knows. */
function clusters(changes: SidedChange[]): {start: number; end: number; members: SidedChange[]}[] {
	const found: ReturnType<typeof clusters> = [];
	for (const change of changes.sort((a, b) => a.oldStart - b.oldStart || a.oldEnd - b.oldEnd)) {
		const last = found.at(-1);
		const samePlace = last?.start === change.oldStart && last.end === last.start && isInsertion(change);
		if (last && (change.oldStart < last.end || samePlace)) {
			last.end = Math.max(last.end, change.oldEnd);
			last.members.push(change);
		} else found.push({start: change.oldStart, end: change.oldEnd, members: [change]});
	}
	return found;
}

function showClash(line: number, present: string[], target: string[], {encoding, newline}: Units): string {
	const show = (lines: string[]) => {
		const bytes = Buffer.from(lines.slice(0, LINES_SHOWN).join(''), encoding);
		if (newline !== '\n') bytes.swap16();
		const text = bytes.toString(encoding === 'latin1' ? 'utf8' : encoding).replace(/(?<=[^\n])$/, '\n');
		return lines.length > LINES_SHOWN ? `${text}…\n` : text;
	};
	return `<<<<<<< now, line ${line}\n${show(present)}=======\n${show(target)}>>>>>>> to be put back\n`;
}

/** Gives `present` with the change from `base` to `target` made in it. */
export function merge(base: Buffer, present: Buffer, target: Buffer): Merge {
	const units = unitsOf([base, present, target]);
	if (!units) return {kind: 'conflict', text: 'It is a binary file, so the changes cannot be told apart.\n'};
	const cut = (bytes: Buffer) => splitLines(bytes.toString(units.encoding), units.newline);
	const baseLines = cut(base);
	const lines = {present: cut(present), target: cut(target)};
	const changesOf = (side: Side) => lineChanges(baseLines, lines[side]).map(change => ({...change, side}));

	const pieces: string[] = [];
	const clashes: string[] = [];
	let done = 0;
	let shift = 0;
	for (const {start, end, members} of clusters([...changesOf('present'), ...changesOf('target')])) {
		const [now, wanted] = (['present', 'target'] as const).map(side => {
			const own = members.filter(change => change.side === side);
			const [first, last] = [own[0], own.at(-1)];
			return (
				first && last && lines[side].slice(first.newStart - first.oldStart + start, last.newEnd + end - last.oldEnd)
			);
		});
		const chosen = (wanted ?? now ?? []).join('');
		if (start > done) pieces.push(baseLines.slice(done, start).join(''));
		// A last line with no ending cannot have another put after it.
		const unfinished = chosen !== '' && pieces.at(-1)?.endsWith(units.newline) === false;
		if (unfinished || (now && wanted && now.join('') !== chosen)) {
			if (clashes.length < CLASHES_SHOWN)
				clashes.push(showClash(start + shift + 1, now ?? [], wanted ?? [], units));
		}
		if (chosen !== '') pieces.push(chosen);
		if (now) shift += now.length - (end - start);
		done = end;
	}
	pieces.push(baseLines.slice(done).join(''));
	if (clashes.length > 0) return {kind: 'conflict', text: clashes.join('')};
	return {kind: 'merged', bytes: Buffer.from(pieces.join(''), units.encoding)};
}
