/** Sorts a stretch of the log by file. Invariant: no path is in two tracks. */

import {pathsOf} from '../../model/edits.js';
import type {FileTransition} from '../../model/undo.js';
import {remembered} from '../../system/collections.js';
import {ABSENT, transitionsOf} from '../state.js';
import type {BriefEntry} from '../store/briefs.js';

/** One change of a file. It has the id 0 if the log has no entry for it. */
export type Change = FileTransition &
	Pick<BriefEntry, 'id'> &
	Partial<BriefEntry> & {
		/** For a rename that is taken as a deletion and a creation: which of the two this is. */
		half?: 'from' | 'to';
		/** For a creation that is taken as a move: the deletion of the file that it was made from. */
		departure?: Change;
	};

/** A file's changes, oldest first, each starting from what the one before left. */
export type Track = [Change, ...Change[]];

export const lastStep = (track: Track): Change => track.at(-1) as Change;

export const isRestoring = ({kind}: Change): boolean => kind === 'undo' || kind === 'redo';

/** `contested` are the paths that more than one file has had. */
function follow(steps: readonly Change[]): {tracks: Map<string, Track>; contested: Set<string>} {
	const tracks = new Map<string, Track>();
	const owners = new Map<string, Track>();
	const contested = new Set<string>();
	for (const step of steps) {
		const from = step.fromPath ?? step.path;
		const known = tracks.get(from);
		const left = known ? lastStep(known).after : step.before;
		if (left !== step.before) known?.push({id: 0, path: from, before: left, after: step.before});
		known?.push(step);
		const track = known ?? [step];
		tracks.delete(from);
		tracks.set(step.path, track);
		for (const path of pathsOf(step)) if (remembered(owners, path, () => track) !== track) contested.add(path);
	}
	return {tracks, contested};
}

const halvesOf = (rename: Change): Change[] =>
	transitionsOf(rename).map((transition, at) => {
		return {...rename, ...transition, fromPath: undefined, lines: undefined, half: at === 0 ? 'from' : 'to'};
	});

/** By the path at which each file ends up. A rename is followed unless one of its names also serves another file. */
export function tracksOf(steps: readonly Change[]): Map<string, Track> {
	const {tracks, contested} = follow(steps);
	if (contested.size === 0) return tracks;
	const isContested = (step: Change) =>
		step.fromPath !== undefined && pathsOf(step).some(path => contested.has(path));
	return tracksOf(steps.flatMap(step => (isContested(step) ? halvesOf(step) : step)));
}

/** What steps that follow one another come to. Undefined if they leave the file as they found it. */
export function netChange(steps: readonly Change[]): FileTransition | undefined {
	const first = steps[0];
	const last = steps.at(-1);
	if (!first || !last) return undefined;
	return transitionBetween(
		{path: first.fromPath ?? first.path, state: first.before},
		{path: last.path, state: last.after},
	);
}

export interface Placed {
	path: string;
	state: string;
}

export function transitionBetween(from: Placed, to: Placed): FileTransition | undefined {
	const before = from.state;
	const after = to.state;
	if (before !== ABSENT && after !== ABSENT && from.path !== to.path)
		return {path: to.path, fromPath: from.path, before, after};
	return before === after ? undefined : {path: after === ABSENT ? from.path : to.path, before, after};
}
