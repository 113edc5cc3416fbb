/**
 * Takes one change out of a file that has changed again since: a three-way merge, line by line, on bytes.
 * Invariant: every byte of the result comes from one of the inputs, and where their place is in doubt it is a conflict.
 */

import {type LineChange, splitLines} from '../../system/line-changes.js';
import {abridged} from './abridged.js';
import {alignments} from './alignments.js';
import {type Clash, conflictText} from './conflict-text.js';
import {hasDoubtfulPlace} from './placement.js';
import {rowMaker, type Side} from './rows.js';

export interface Conflict {
	/** It follows the file's name and a colon. */
	why: string;
	/** The lines that clash, with markers. */
	text?: string;
}

export type Merge = {kind: 'merged'; bytes: Buffer} | ({kind: 'conflict'} & Conflict);

interface Units {
	encoding: 'latin1' | 'utf16le';
	newline: string;
}

type SidedChange = LineChange & {side: Side};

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

/** The merge under one reading of what each side changed. */
function combine(base: readonly string[], present: Side, target: Side, newline: string) {
	const pieces: string[] = [];
	const clashes: Clash[] = [];
	let done = 0;
	let shift = 0;
	const changes = [present, target].flatMap(side => side.changes.map(change => ({...change, side})));
	for (const {start, end, members} of clusters(changes)) {
		const [now, wanted] = [present, target].map(side => {
			const own = members.filter(change => change.side === side);
			const first = own[0];
			const last = own.at(-1);
			if (!first || !last) return undefined;
			return side.lines.slice(first.newStart - first.oldStart + start, last.newEnd + end - last.oldEnd);
		});
		const chosen = (wanted ?? now ?? []).join('');
		if (start > done) pieces.push(base.slice(done, start).join(''));
		// A last line with no ending cannot have another put after it.
		const unfinished = chosen !== '' && pieces.at(-1)?.endsWith(newline) === false;
		if (unfinished || (now && wanted && now.join('') !== chosen))
			clashes.push({line: start + shift + 1, present: now ?? [], target: wanted ?? []});
		if (chosen !== '') pieces.push(chosen);
		if (now) shift += now.length - (end - start);
		done = end;
	}
	pieces.push(base.slice(done).join(''));
	return {text: pieces.join(''), clashes};
}

function decode({encoding, newline}: Units, line: string): string {
	const bytes = Buffer.from(line, encoding);
	if (newline !== '\n') bytes.swap16();
	return bytes.toString(encoding === 'latin1' ? 'utf8' : encoding);
}

/** What the target side changes, as clashes, for when no one place can be named. */
const asClashes = (base: readonly string[], {lines, changes}: Side, present: Side): Clash[] => {
	let above = -1;
	return changes.map(({oldStart, oldEnd, newStart, newEnd}) => {
		while ((present.changes[above + 1]?.oldEnd ?? Number.POSITIVE_INFINITY) <= oldStart) above++;
		const last = present.changes[above];
		const line = oldStart + (last ? last.newEnd - last.oldEnd : 0) + 1;
		return {line, present: base.slice(oldStart, oldEnd), target: lines.slice(newStart, newEnd)};
	});
};

/** Gives `present` with the change from `base` to `target` made in it. */
export function merge(base: Buffer, present: Buffer, target: Buffer): Merge {
	const units = unitsOf([base, present, target]);
	if (!units) return {kind: 'conflict', why: 'it is binary, and has changed since'};
	const versions = [base, present, target].map(bytes => bytes.toString(units.encoding));
	const {texts, repeated, restore, lengthOf} = abridged(versions, units.newline);
	const [baseLines = [], presentLines = [], targetLines = []] = texts.map(text => splitLines(text, units.newline));
	const fullNumberOf = (line: number) =>
		presentLines.slice(0, line - 1).reduce((sum, each) => sum + lengthOf(each) - 1, line);
	const show = (clashes: Clash[]) => conflictText(clashes, line => decode(units, line), fullNumberOf);
	const readings = (lines: string[]) => alignments(baseLines, lines).map(changes => ({lines, changes}));
	const presents = readings(presentLines);
	const targets = readings(targetLines);
	const now = presents[0] as Side;
	const wanted = targets[0] as Side;

	const {text, clashes} = combine(baseLines, now, wanted, units.newline);
	if (clashes.length > 0) return {kind: 'conflict', why: 'the same lines have changed since', text: show(clashes)};
	const agrees = (present: Side, target: Side) => {
		const other = combine(baseLines, present, target, units.newline);
		return other.clashes.length === 0 && other.text === text;
	};
	const rowOf = rowMaker([baseLines, presentLines, targetLines], repeated);
	const isCertain =
		presents.every(present => targets.every(target => agrees(present, target))) &&
		!hasDoubtfulPlace(baseLines, wanted, now, rowOf) &&
		!hasDoubtfulPlace(baseLines, now, wanted, rowOf);
	if (isCertain) return {kind: 'merged', bytes: Buffer.from(restore(text), units.encoding)};
	const why = 'later changes leave its place among like lines in doubt';
	return {kind: 'conflict', why, text: show(asClashes(baseLines, wanted, now))};
}
