/** Sorts a stretch of the log by file. Invariant: no path is in two tracks. */
import {remembered} from '../../system/collections.js';
import {ABSENT, pathsOf, transitionsOf} from '../state.js';
import type {BriefEntry} from '../store/log.js';
import type {FileTransition} from '../types.js';

/** One change of a file. It has the id 0 if the log has no entry for it. */
export type Step = FileTransition &
	Pick<BriefEntry, 'id'> &
	Partial<BriefEntry> & {
		/** For a rename that is taken as a deletion and a creation: which of the two this is. */
		half?: 'from' | 'to';
	};

/** A file's changes, oldest first, each starting from what the one before left. */
export type Track = [Step, ...Step[]];

export const lastStep = (track: Track): Step => track.at(-1) as Step;

export const isRestoring = ({kind}: Step): boolean => kind === 'undo' || kind === 'redo';

/** `contested` are the paths that more than one file has had. */
function follow(steps: readonly Step[]): {tracks: Map<string, Track>; contested: Set<string>} {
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

const halvesOf = (rename: Step): Step[] =>
	transitionsOf(rename).map((transition, at) => {
		return {...rename, ...transition, fromPath: undefined, lines: undefined, half: at === 0 ? 'from' : 'to'};
	});

/** By the path at which each file ends up. A rename is followed unless one of its names also serves another file. */
export function tracksOf(steps: readonly Step[]): Map<string, Track> {
	const {tracks, contested} = follow(steps);
	if (contested.size === 0) return tracks;
	const isContested = (step: Step) =>
		step.fromPath !== undefined && pathsOf(step).some(path => contested.has(path));
	return tracksOf(steps.flatMap(step => (isContested(step) ? halvesOf(step) : step)));
}

/** What steps that follow one another come to. Undefined if they leave the file as they found it. */
export function netChange(steps: readonly Step[]): FileTransition | undefined {
	const [first, last] = [steps[0], steps.at(-1)];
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
	const [before, after] = [from.state, to.state];
	if (before !== ABSENT && after !== ABSENT && from.path !== to.path)
		return {path: to.path, fromPath: from.path, before, after};
	return before === after ? undefined : {path: after === ABSENT ? from.path : to.path, before, after};
}
