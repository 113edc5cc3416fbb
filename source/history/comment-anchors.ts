/** Keeps a comment on its lines while its file is edited and renamed. */

import type {CommentAnchor, LineRange} from '../model/comments.js';
import {clamp} from '../system/clamp.js';
import {type LineChange, lineChanges} from '../system/line-changes.js';
import {type Load, textLines} from './diff/file-diff.js';
import {ABSENT, hashOf, type State} from './state.js';
import type {Log, LogEntry} from './store/log.js';

/** Undefined unless both versions are text that is at hand. */
export type CompareVersions = (before: State, after: State) => {changes: LineChange[]; length: number} | undefined;

/** Many comments may sit in one file, so each pair is compared once. */
export function versionComparer(load: Load): CompareVersions {
	const known = new Map<string, ReturnType<CompareVersions>>();
	return (before, after) => {
		const key = `${before} ${after}`;
		if (!known.has(key)) {
			const oldLines = before === ABSENT ? undefined : textLines(before, load);
			const newLines = oldLines && textLines(after, load);
			known.set(key, oldLines && newLines && {changes: lineChanges(oldLines, newLines), length: newLines.length});
		}
		return known.get(key);
	};
}

/** What has become of one line: from `start` up to `end`, which are the same if it was removed. All count from 0. */
function successorsOf(line: number, changes: readonly LineChange[]): {start: number; end: number} {
	const change = changes.findLast(({oldStart}) => oldStart <= line);
	if (!change) return {start: line, end: line + 1};
	const {oldStart, oldEnd, newStart, newEnd} = change;
	const isLineForLine = oldEnd - oldStart === newEnd - newStart;
	if (line < oldEnd && !isLineForLine) return {start: newStart, end: newEnd};
	const start = line + newEnd - oldEnd;
	return {start, end: start + 1};
}

function movedRange([first, last]: LineRange, changes: readonly LineChange[], length: number): LineRange {
	const start = clamp(successorsOf(first - 1, changes).start + 1, 1, Math.max(1, length));
	return [start, Math.max(start, successorsOf(last - 1, changes).end)];
}

/** `isTouched`: its lines or their direct neighbours have changed. `before` stands in for a version that is not kept. */
export function anchorIn(after: State, before: State, anchor: CommentAnchor, compare: CompareVersions) {
	const {lines, version = before} = anchor;
	// The lines stay as they were counted, in case the file comes back.
	if (after === ABSENT) return {anchor: {...anchor, version}, isTouched: true};
	const unmoved = {...anchor, version: after};
	if (hashOf(version) === hashOf(after)) return {anchor: unmoved, isTouched: false};
	const comparison = lines && (compare(version, after) ?? compare(before, after));
	if (!lines || !comparison) return {anchor: unmoved, isTouched: true};
	const {changes, length} = comparison;
	const isTouched = changes.some(({oldStart, oldEnd}) => oldStart <= lines[1] && oldEnd >= lines[0] - 1);
	return {anchor: {...unmoved, lines: movedRange(lines, changes, length)}, isTouched};
}

/** The entries of one file after an edit, under whatever names it gets. */
function* entriesAfter(log: Log, path: string, editId: number): Generator<LogEntry> {
	if ((log.latestTouching(path)?.id ?? 0) <= editId) return;
	for (const entry of log.touching(path).filter(({id}) => id > editId)) {
		yield entry;
		if (entry.path !== path) return yield* entriesAfter(log, entry.path, entry.id);
	}
}

/** Takes it to the end of the log. Also gives the edits that touched it on the way. */
export function followAnchor(log: Log, start: CommentAnchor, compare: CompareVersions) {
	let anchor = start;
	const touchedBy: number[] = [];
	for (const {id, path, before, after, partOf} of entriesAfter(log, start.path, start.editId)) {
		// A later part of an edit that was followed whole, before it was split.
		if (partOf !== undefined && before !== anchor.version) continue;
		const moved = anchorIn(after, before, anchor, compare);
		const isRenamed = path !== anchor.path;
		if (moved.isTouched || (isRenamed && !anchor.lines)) touchedBy.push(id);
		anchor = {...moved.anchor, path, editId: id};
	}
	return {anchor, touchedBy};
}
