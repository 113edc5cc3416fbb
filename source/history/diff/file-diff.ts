/** Shows a change to one file. Lines are compared as bytes, and become text only to be shown. */
import {isUtf8} from 'node:buffer';
import type {FileDiff, Version} from '../../model/diffs.js';
import {pathsOf} from '../../model/edits.js';
import type {FileTransition} from '../../model/undo.js';
import {countLines, lineChanges, splitLines, totalsOf} from '../../system/line-changes.js';
import {byteSize} from '../../system/words.js';
import {ABSENT, hashOf, isPlainFile, isUnstored, modeOf, type State, sizeOf} from '../state.js';
import {headingFinder} from './headings.js';
import {asUtf8, hunksOf} from './hunks.js';
import {isNotebookPath, readNotebook} from './notebooks/notebook.js';
import {type NotebookSides, notebookDiff, notebookSides} from './notebooks/notebook-diff.js';

/** Gives a state's bytes, if they are at hand. */
export type Load = (state: State) => Buffer | undefined;

/** `isText`: the file is to be compared by its own lines, even if both sides are notebooks. */
export type ShownTransition = FileTransition & {isText?: boolean};

const HUGE_BYTES = 2 * 1024 * 1024;

type Side = Exclude<Version, {kind: 'text'}> | {kind: 'text'; bytes: Buffer; mode: number};

function sideOf(state: State, load: Load): Side {
	if (state === ABSENT) return {kind: 'absent'};
	const size = sizeOf(state);
	const mode = modeOf(state) & 0o7777;
	if (size > HUGE_BYTES && !isUnstored(state)) return {kind: 'huge', size, mode};
	const bytes = load(state);
	if (!bytes) return {kind: 'not-stored', size, mode};
	if (!isPlainFile(state)) return {kind: 'link', target: bytes.toString()};
	return bytes.includes(0) ? {kind: 'binary', size, mode} : {kind: 'text', bytes, mode};
}

export function versionOf(state: State, load: Load): Version {
	const side = sideOf(state, load);
	return side.kind === 'text' ? {kind: 'text', text: side.bytes.toString(), mode: side.mode} : side;
}

function linesOf(side: Side): string[] | undefined {
	if (side.kind === 'text') return splitLines(side.bytes.toString('latin1'));
	return side.kind === 'absent' || side.kind === 'link' ? [] : undefined;
}

/** As bytes in Latin-1. Undefined unless the state is text that can be shown, or no file at all. */
export function textLines(state: State, load: Load): string[] | undefined {
	const side = sideOf(state, load);
	return side.kind === 'link' ? undefined : linesOf(side);
}

export function countChangedLines(before: State, after: State, load: Load): FileDiff['lines'] {
	const oldLines = linesOf(sideOf(before, load));
	const newLines = oldLines && linesOf(sideOf(after, load));
	return oldLines && newLines ? countLines(oldLines, newLines) : null;
}

function describe(side: Side): string {
	if (side.kind === 'absent') return 'nothing';
	if (side.kind === 'link') return `link to ${side.target}`;
	if (side.kind === 'text') return side.bytes.length === 0 ? 'empty file' : `text, ${byteSize(side.bytes.length)}`;
	return `${{binary: 'binary', huge: 'too large to show', 'not-stored': 'not stored'}[side.kind]}, ${byteSize(side.size)}`;
}

function notesOnFile({fromPath, before, after}: FileTransition): string[] {
	if (before === after) return fromPath === undefined ? ['no change to the file'] : [];
	const [old, next] = [before, after].map(state => (modeOf(state) & 0o7777).toString(8));
	return isPlainFile(before) && isPlainFile(after) && old !== next ? [`mode ${old} → ${next}`] : [];
}

function notesOn(step: FileTransition, before: Side, after: Side): string[] {
	const notes: string[] = [];
	const present = [before, after].filter(side => side.kind !== 'absent');
	const showsInHunks = (side: Side) => side.kind === 'text' && (present.length === 2 || side.bytes.length > 0);
	const hunksTellAll = present.every(showsInHunks);
	if (!hunksTellAll && hashOf(step.before) !== hashOf(step.after)) notes.push(present.map(describe).join(' → '));
	notes.push(...notesOnFile(step));
	if (present.some(side => side.kind === 'text' && !isUtf8(side.bytes))) {
		notes.push('not UTF-8: some bytes are shown as \ufffd, and are kept as they are');
	}
	return notes;
}

/** Undefined unless each side is a valid notebook or no file. */
export function notebookSidesOf(step: ShownTransition, load: Load): NotebookSides | undefined {
	if (step.isText || !pathsOf(step).every(isNotebookPath)) return undefined;
	const [before, after] = [step.before, step.after].map(state => {
		const bytes = isPlainFile(state) ? load(state) : undefined;
		return bytes && readNotebook(bytes);
	});
	const isValid = (before || step.before === ABSENT) && (after || step.after === ABSENT);
	return isValid ? notebookSides(before, after) : undefined;
}

function diffByCell(step: FileTransition, sides: NotebookSides, withHunks: boolean) {
	const {hunks, notes, lines} = notebookDiff(sides);
	const showsNothing = hunks.length + notes.length === 0 && hashOf(step.before) !== hashOf(step.after);
	if (showsNothing)
		notes.push(sides.old.notebook && sides.next.notebook ? 'saved again, with the same cells' : 'no cells');
	return {hunks: withHunks ? hunks : [], notes: [...notes, ...notesOnFile(step)], lines, isProjected: true};
}

export function changeOf({fromPath, before, after}: FileTransition): FileDiff['change'] {
	if (fromPath !== undefined) return 'rename';
	return before === ABSENT ? 'create' : after === ABSENT ? 'delete' : 'modify';
}

export function fileDiff(step: ShownTransition, load: Load, withHunks = true): FileDiff {
	const modes: FileDiff['modes'] = {};
	if (step.before !== ABSENT) modes.before = modeOf(step.before);
	if (step.after !== ABSENT) modes.after = modeOf(step.after);
	const diff: FileDiff = {path: step.path, change: changeOf(step), notes: [], modes, hunks: [], lines: null};
	if (step.fromPath !== undefined) diff.fromPath = step.fromPath;
	const notebooks = notebookSidesOf(step, load);
	if (notebooks) return {...diff, ...diffByCell(step, notebooks, withHunks)};

	const before = sideOf(step.before, load);
	const after = sideOf(step.after, load);
	diff.notes = notesOn(step, before, after);
	const oldLines = linesOf(before);
	const newLines = linesOf(after);
	if (!oldLines || !newLines) return diff;
	if (!withHunks) return {...diff, lines: countLines(oldLines, newLines)};
	const changes = lineChanges(oldLines, newLines);
	const headingOf = headingFinder(step.path, oldLines, newLines);
	return {
		...diff,
		hunks: hunksOf(changes, oldLines, newLines, {decode: asUtf8, headingOf}),
		lines: totalsOf(changes),
	};
}
