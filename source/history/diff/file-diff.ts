/** Shows a change to one file. Lines are compared as bytes, and become text only to be shown. */
import {isUtf8} from 'node:buffer';
import type {FileDiff, Version} from '../../model/diffs.js';
import type {FileTransition} from '../../model/undo.js';
import {countLines, lineChanges, splitLines, totalsOf} from '../../system/line-changes.js';
import {byteSize} from '../../system/words.js';
import {ABSENT, hashOf, isPlainFile, isUnstored, modeOf, type State, sizeOf} from '../state.js';
import {headingFinder} from './headings.js';
import {hunksOf} from './hunks.js';

/** Gives a state's bytes, if they are at hand. */
export type Load = (state: State) => Buffer | undefined;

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

export const asUtf8 = (line: string): string => Buffer.from(line, 'latin1').toString();

function describe(side: Side): string {
	if (side.kind === 'absent') return 'nothing';
	if (side.kind === 'link') return `link to ${side.target}`;
	if (side.kind === 'text') return side.bytes.length === 0 ? 'empty file' : `text, ${byteSize(side.bytes.length)}`;
	return `${{binary: 'binary', huge: 'too large to show', 'not-stored': 'not stored'}[side.kind]}, ${byteSize(side.size)}`;
}

function notesOn(step: FileTransition, before: Side, after: Side): string[] {
	const notes: string[] = [];
	const present = [before, after].filter(side => side.kind !== 'absent');
	const showsInHunks = (side: Side) => side.kind === 'text' && (present.length === 2 || side.bytes.length > 0);
	const hunksTellAll = present.every(showsInHunks);
	if (!hunksTellAll && hashOf(step.before) !== hashOf(step.after)) notes.push(present.map(describe).join(' → '));
	if ('mode' in before && 'mode' in after && before.mode !== after.mode) {
		notes.push(`mode ${before.mode.toString(8)} → ${after.mode.toString(8)}`);
	}
	if (present.some(side => side.kind === 'text' && !isUtf8(side.bytes))) {
		notes.push('not UTF-8: some bytes are shown as \ufffd, and are kept as they are');
	}
	if (step.before === step.after && step.fromPath === undefined) notes.push('no change to the file');
	return notes;
}

export function changeOf({fromPath, before, after}: FileTransition): FileDiff['change'] {
	if (fromPath !== undefined) return 'rename';
	return before === ABSENT ? 'create' : after === ABSENT ? 'delete' : 'modify';
}

export function fileDiff(step: FileTransition, load: Load, withHunks = true): FileDiff {
	const before = sideOf(step.before, load);
	const after = sideOf(step.after, load);
	const modes: FileDiff['modes'] = {};
	if (step.before !== ABSENT) modes.before = modeOf(step.before);
	if (step.after !== ABSENT) modes.after = modeOf(step.after);
	const notes = notesOn(step, before, after);
	const diff: FileDiff = {path: step.path, change: changeOf(step), notes, modes, hunks: [], lines: null};
	if (step.fromPath !== undefined) diff.fromPath = step.fromPath;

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
