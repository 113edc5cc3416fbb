/**
 * Finds an agent's changes that someone took out of a file before it went into git, as `git stash --keep-index` and
 * commit hooks such as lint-staged do. git does not have them and they may come back, so they are not reviewed.
 */
import type {Load} from '../diff/file-diff.js';
import {contentLinesOf, isKeptIn, traceIdentity} from './comparison.js';
import {type LineEvent, type TracedLine, traceTrack} from './line-history.js';
import type {SelectedFiles} from './selected-files.js';
import type {Change, Track} from './tracks.js';

const writesNewLine = ({kind, previous}: LineEvent): boolean => kind === 'added' && !previous;

/** Of the steps that git holds: those with such changes, each with the rest of its events. */
export function stepsSetAside(
	files: SelectedFiles,
	track: Track,
	held: readonly Change[],
	load: Load,
): Map<Change, LineEvent[]> {
	const byOthers = new Set(held.slice(1).filter(step => files.authorOf(step) === 'other'));
	if (byOthers.size === 0) return new Map();
	const {lines, changes} = traceTrack(track, ({state}) => contentLinesOf(state, load));
	const isHeld = new Set(held);
	const byAgents = new Set(held.filter(step => files.authorOf(step) === 'agent'));
	const isKept = isKeptIn(files.kept);
	const rewriting = new Set(changes.filter(change => change.some(writesNewLine)).flat());

	function eventsSetAside(line: TracedLine): LineEvent[] {
		const events = line.events.filter(({step}) => isHeld.has(step));
		const first = events.find(event => !isKept(event));
		const last = events.at(-1);
		if (!first || !last || !byAgents.has(first.step) || !byOthers.has(last.step)) return [];
		const isBack = last !== line.events.at(-1);
		// A line that was written over has been dealt with.
		const isSetAside = first.kind !== last.kind && (isBack || !rewriting.has(last));
		return isSetAside ? events.slice(events.indexOf(first)) : [];
	}

	const aside = new Set(lines.flatMap(eventsSetAside));
	const rest = new Map(Array.from(aside, ({step}): [Change, LineEvent[]] => [step, []]));
	for (const event of [...traceIdentity(track).changes, ...changes].flat())
		if (!aside.has(event) && event.kind !== 'erased') rest.get(event.step)?.push(event);
	return rest;
}

/** A notebook goes into git by whole edits, so those since it first had that version were set aside. */
export function withoutSetAside(files: SelectedFiles, held: readonly Change[]): Change[] {
	const last = held.at(-1);
	if (!last || files.authorOf(last) !== 'other') return [...held];
	return held.slice(0, held.findIndex(({after}) => after === last.after) + 1);
}
