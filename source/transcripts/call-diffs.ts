/** The diffs that a call shows, from what its input or its result has. */
import {structuredPatch} from 'diff';
import type {PatchHunk} from '../model/agent-events.js';
import type {DiffHunk} from '../model/diffs.js';
import type {CallDiff} from '../model/steps.js';

/** Past this, a rewrite is shown as all removed and all added, so that no diff takes long. */
const MOST_DIFFERENCES = 400;
const HUNK_HEADING = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

const linesIn = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);
const textOf = (lines: string[]): string => lines.map(line => `${line}\n`).join('');

function hunkOf(lines: string[], oldStart = 1, newStart = 1): DiffHunk {
	const counted = (signs: string) => lines.filter(line => signs.includes(line.charAt(0))).length;
	return {oldStart, oldLines: counted(' -'), newStart, newLines: counted(' +'), lines};
}

export function hunksBetween(before: string, after: string): DiffHunk[] {
	const oldLines = linesIn(before);
	const newLines = linesIn(after);
	const options = {context: 3, maxEditLength: MOST_DIFFERENCES};
	const patch = before ? structuredPatch('', '', textOf(oldLines), textOf(newLines), '', '', options) : undefined;
	if (patch && patch.hunks.length > 0) return patch.hunks;
	return [hunkOf([...oldLines.map(line => `-${line}`), ...newLines.map(line => `+${line}`)])];
}

/** Of one file's unified diff. Its counts are not relied on, as a client may have cut it. */
export function unifiedHunks(diff: string): DiffHunk[] {
	return diff.split(/^(?=@@ )/m).flatMap(text => {
		const [heading = '', ...lines] = text.split(/\r?\n/);
		const [, oldStart, newStart] = HUNK_HEADING.exec(heading) ?? [];
		const own = lines.filter(line => /^[ +\\-]/.test(line));
		return oldStart ? hunkOf(own, Number(oldStart), Number(newStart)) : [];
	});
}

/** An edit of one file: as the client recorded it, else as the model asked for it. */
export function editDiffs(recorded: unknown, content: unknown, from: unknown, to: unknown): CallDiff[] | undefined {
	const hunks = typeof recorded === 'string' ? unifiedHunks(recorded) : [];
	if (hunks.length > 0) return [{hunks, isNumbered: true}];
	if (typeof content === 'string') return [{hunks: hunksBetween('', content), isNumbered: true}];
	if (typeof from !== 'string' || typeof to !== 'string') return undefined;
	return [{hunks: hunksBetween(from, to), isNumbered: false}];
}

/** The parts of a call that patches these files. Hunks that come without line numbers are shown without. */
export function patchParts(files: readonly {path: string; movedTo?: string; hunks: (PatchHunk | DiffHunk)[]}[]) {
	const diffs = files.map(({path, movedTo, hunks}): CallDiff => {
		const isNumbered = hunks.every(hunk => 'oldStart' in hunk);
		const whole = hunks.map(hunk => ('oldStart' in hunk ? hunk : hunkOf(hunk.lines)));
		return {path: files.length > 1 ? (movedTo ?? path) : undefined, hunks: whole, isNumbered};
	});
	const path = files[0]?.movedTo ?? files[0]?.path;
	return {path, subject: files.length > 1 ? `${path} and ${files.length - 1} more` : path, diffs};
}
