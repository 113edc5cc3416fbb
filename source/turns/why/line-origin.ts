/** Finds the edit that wrote a line: back through renames, undos and moves, and past formatting. */
import {textOfVersion} from '../../history/checked-text.js';
import type {Recorder} from '../../history/recorder/create-recorder.js';
import type {Edit} from '../../model/edits.js';
import {type Lines, lineChanges, splitLines} from '../../system/line-changes.js';
import type {Remote} from '../../system/remote.js';
import {reformatsAmong} from '../reformats.js';
import {linesBefore, sourceOf} from './moved-lines.js';

/** In letters and digits. A shorter run of lines may be alike by chance. */
const LEAST_MOVED = {inFile: 20, betweenFiles: 40};
/** Code is moved by one edit that adds it and one that removes it, in either order. */
const NEARBY_EDITS = 20;

/** Some lines of a file, as it was right after an edit. They count from 0. */
export interface Spot {
	path: string;
	editId: number;
	text: Lines;
	lines: number[];
}

export const linesOfText = (text: string): string[] => splitLines(text).map(line => line.replace(/\r?\n$/, ''));

const areTogether = (a: Edit, b: Edit): boolean =>
	a.burst === b.burst ||
	(a.author.kind === 'agent' && b.author.kind === 'agent' && a.author.sessionId === b.author.sessionId);

export function lineTracer(edits: readonly Edit[], recorder: Remote<Recorder>) {
	async function sidesOf({id}: Edit): Promise<{before: Lines; after: Lines}> {
		const versions = await recorder.versions(id);
		return {
			before: linesOfText(textOfVersion(versions?.before) ?? ''),
			after: linesOfText(textOfVersion(versions?.after) ?? ''),
		};
	}

	const spotBefore = ({id, path, fromPath}: Edit, text: Lines, lines: number[]): Spot => {
		return {path: fromPath ?? path, editId: id - 1, text, lines};
	};

	/** The file's earlier edits, latest first, if this one takes some back: an undo, or the end of a stash. */
	async function takenBackBy(edit: Edit): Promise<Edit[]> {
		const earlier = edits.filter(({id, path}) => id < edit.id && path === edit.path).reverse();
		if (edit.kind === 'undo' || edit.kind === 'redo') return earlier;
		const states = await recorder.transitionsOfEdits([...earlier, edit].map(({id}) => id));
		const left = states.at(-1)?.after;
		return earlier.filter(({id}) => states.some(step => step.id === id && step.before === left));
	}

	/** Where a line was before, if the edit that adds it has only brought it from there. */
	async function origin(edit: Edit, line: number, text: Lines, used: Set<Edit>): Promise<Spot | undefined> {
		const at = edits.indexOf(edit);
		const nearby = edits
			.slice(Math.max(0, at - NEARBY_EDITS), at + NEARBY_EDITS)
			.filter(other => areTogether(edit, other) && (other.path !== edit.path || other.id <= edit.id))
			.sort((a, b) => Math.abs(a.id - edit.id) - Math.abs(b.id - edit.id));
		const takenBack = await takenBackBy(edit);
		for (const other of [...takenBack, ...nearby].filter(each => !used.has(each))) {
			const {before, after} = await sidesOf(other);
			const source = sourceOf(line, text, before, after);
			const least = other.path === edit.path ? LEAST_MOVED.inFile : LEAST_MOVED.betweenFiles;
			if (!source || (source.size < least && !takenBack.includes(other))) continue;
			used.add(other);
			return spotBefore(other, before, [source.line]);
		}
		return undefined;
	}

	/** Undefined if the lines are older than the history, or came with a change that it lacks. */
	return async function writerOf(start: Spot): Promise<Edit | undefined> {
		const used = new Set<Edit>();
		for (let spot = start; ; ) {
			const edit = edits.findLast(({id, path}) => id <= spot.editId && path === spot.path);
			if (!edit) return undefined;
			const {before, after} = await sidesOf(edit);
			const unrecorded = lineChanges(after, spot.text);
			const lines = spot.lines.flatMap(line => linesBefore(line, after, spot.text, unrecorded, false) ?? []);
			if (lines.length === 0) return undefined;

			const changes = lineChanges(before, after);
			const isChanged = (line: number) => changes.some(({newStart, newEnd}) => line >= newStart && line < newEnd);
			const isReformat = lines.some(isChanged) && (await reformatsAmong([edit.id], recorder)).length > 0;
			const earlier = lines.map(line => linesBefore(line, before, after, changes, isReformat));
			const written = lines.find((_, index) => !earlier[index]);
			const next =
				written === undefined
					? spotBefore(edit, before, [...new Set(earlier.flatMap(each => each ?? []))])
					: await origin(edit, written, after, used);
			if (!next) return edit;
			spot = next;
		}
	};
}
