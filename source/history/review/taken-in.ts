/** Works out which of a file's changes a version in git holds. */
import {join, relative} from 'node:path';
import {pathsOf} from '../../model/edits.js';
import type {CommittedFile} from '../../project/committed-files.js';
import {type IndexEntry, indexEntries} from '../../project/git-index.js';
import {lineChanges, splitLines} from '../../system/line-changes.js';
import {type Load, textLines} from '../diff/file-diff.js';
import {ABSENT, hashOf, modeOf, type State, sha256, sizeOf} from '../state.js';
import {addKept, type KeptLines} from '../store/reviewed.js';
import {compare, eventsOf, mayBeNotebook} from './comparison.js';
import {type ChosenPart, keepPart, keepWhole} from './keep.js';
import type {SelectedFiles} from './selected-files.js';
import {stepsSetAside, withoutSetAside} from './set-aside.js';
import {type Change, lastStep, type Track} from './tracks.js';

export interface GitVersion extends CommittedFile {
	/** The edits up to this one were put there by an agent. */
	unseenThrough: number;
	/** Later edits than this came after it, whatever they leave. */
	seenThrough: number;
	/** By the path in the project. */
	indexEntry(path: string): IndexEntry | undefined;
}

/** git is asked only when an entry is first wanted, and then for all these files. */
export function indexLookup(top: string, root: string, tracks: readonly Track[]): GitVersion['indexEntry'] {
	const inRepository = (path: string) => relative(top, join(root, path));
	let entries: Map<string, IndexEntry> | undefined;
	return path => {
		entries ??= indexEntries(top, [...new Set(tracks.flat().flatMap(pathsOf))].map(inRepository)) ?? new Map();
		return entries.get(inRepository(path));
	};
}

/** git may store other line ends than the working tree has. */
const withoutReturns = (text: string): string => text.replaceAll('\r\n', '\n');

const isExecutable = (mode: number): boolean => (mode & 0o100) !== 0;

/** A filter can store any bytes. Running it would run the repository's code, but the index says which file it was given. */
function countByIndex(track: readonly Change[], path: string, {id, indexEntry}: GitVersion): number {
	const entry = indexEntry(path);
	if (entry?.id !== id) return 0;
	const at = track.findLastIndex(({changedAt}) => changedAt !== undefined && changedAt <= entry.ctimeMs);
	return sizeOf(track[at]?.after ?? ABSENT) === entry.size ? at + 1 : 0;
}

/** Up to the latest version that is git's: exactly or, if none is, as git may have stored it. */
function stepsHeld(track: Track, version: GitVersion, load: Load): Change[] {
	const {mode, bytes, seenThrough} = version;
	const hash = bytes && sha256(bytes);
	const hasMode = (state: State) => isExecutable(modeOf(state)) === isExecutable(mode);
	const isExact = (state: State) => (bytes ? hashOf(state) === hash && hasMode(state) : state === ABSENT);
	// On some disks every file is executable, so the mode counts only where an edit has changed it.
	const modes = [track[0].before, ...track.map(step => step.after)].filter(state => state !== ABSENT).map(modeOf);
	const mayHaveMode = (state: State) => hasMode(state) || new Set(modes).size === 1;
	const text = bytes && withoutReturns(bytes.toString('latin1'));
	function isAlike(state: State): boolean {
		const own = state === ABSENT ? undefined : load(state);
		return !!own && withoutReturns(own.toString('latin1')) === text && mayHaveMode(state);
	}
	const {path} = lastStep(track);
	const seen = track.filter(({id}) => id <= seenThrough);
	const countUpTo = (matches: (state: State) => boolean) =>
		seen.findLastIndex(step => step.path === path && matches(step.after)) + 1;
	const count = countUpTo(isExact) || countUpTo(isAlike);
	if (count > 0) return seen.slice(0, count);
	const filtered = seen.slice(0, countByIndex(seen, path, version));
	return mayHaveMode(filtered.at(-1)?.after ?? ABSENT) ? filtered : [];
}

/** For a version with a part of the changes: the hunks in which it does not differ from the present. */
function hunksHeld(files: SelectedFiles, track: Track, version: GitVersion, load: Load): ChosenPart | undefined {
	const comparison = version.bytes && compare(files, track, load);
	const present = comparison?.diff.change === 'modify' && textLines(comparison.step.after, comparison.load);
	if (!comparison || !present || comparison.isProjected) return undefined;
	const held = splitLines(withoutReturns(version.bytes?.toString('latin1') ?? ''));
	const open = lineChanges(held, present.map(withoutReturns));
	const hunks = comparison.hunks.filter(hunk => {
		const {newStart, newLines} = hunk;
		const isSame = open.every(change => change.newEnd < newStart - 1 || change.newStart > newStart - 1 + newLines);
		const isSeen = ({id}: Change) => id <= version.seenThrough && (id === 0 || id > version.unseenThrough);
		return isSame && eventsOf(comparison, hunk).every(({step}) => isSeen(step));
	});
	return hunks.length > 0 ? {comparison, hunks} : undefined;
}

/** Adds to `kept` what the person has put in that version. */
export function keepTakenIn(
	kept: KeptLines,
	files: SelectedFiles,
	track: Track,
	version: GitVersion,
	load: Load,
): void {
	const held = stepsHeld(track, version, load);
	const steps = mayBeNotebook(track) ? withoutSetAside(files, held) : held;
	const partlyHeld = mayBeNotebook(track) ? undefined : stepsSetAside(files, track, held, load);
	// git may have the new name of a moved file, and the old one still.
	const undeleted = steps.map(({departure}) => departure).filter(step => step && version.indexEntry(step.path));
	for (const step of steps.filter(each => each.id > version.unseenThrough && !undeleted.includes(each))) {
		const events = partlyHeld?.get(step);
		if (events) for (const {place} of events) addKept(kept, step.id, [place]);
		else keepWhole(kept, step);
	}
	const part = steps.length === 0 && hunksHeld(files, track, version, load);
	if (part) keepPart(kept, files, part);
}
