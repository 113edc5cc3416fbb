/**
 * Takes back hunks of a review, and what is left of edits after that.
 * Invariant: a hunk is looked up again in the present history, and is refused if it no longer reads as it did.
 */

import type {EditSelection, Part} from '../../model/review.js';
import type {Refusal} from '../../model/undo.js';
import {notebookSidesOf, textLines} from '../diff/file-diff.js';
import {linesWithout} from '../diff/hunks.js';
import {notebookWithout, withWholeMoves} from '../diff/notebooks/notebook-diff.js';
import {
	bytesOfLines,
	type Comparison,
	compare,
	isOneHunk,
	stepsOf,
	type TracedHunk,
	textsOf,
} from '../review/comparison.js';
import {type ChosenPart, eventsOfPart, findParts} from '../review/keep.js';
import {isChanged, isNew, isOld} from '../review/line-history.js';
import {changeSince, reviewable} from '../review/review-file.js';
import {type SelectedFiles, selectedFiles} from '../review/selected-files.js';
import {isRestoring, lastStep} from '../review/tracks.js';
import {ABSENT, modeOf, type State} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Draft, Drafted} from './draft.js';
import {originsOfParts} from './moved-files.js';
import {revertChange} from './revert.js';

const SHARED = {why: "someone else's change between the edits would be lost"};

/** The later side of a comparison, with these hunks as they are on the earlier one. */
export function withoutHunks({step, load}: Comparison, hunks: readonly TracedHunk[]): Buffer {
	const notebooks = notebookSidesOf(step, load);
	if (notebooks) return notebookWithout(notebooks, hunks);
	const [oldLines = [], newLines = []] = [step.before, step.after].map(state => textLines(state, load));
	return bytesOfLines(linesWithout(hunks, oldLines, newLines));
}

/** Both halves of a notebook's moved cell go, or neither. */
export function withOtherHalves({step, load, hunks: all}: Comparison, hunks: TracedHunk[]): TracedHunk[] {
	const notebooks = notebookSidesOf(step, load);
	return notebooks ? withWholeMoves(notebooks, all, hunks) : hunks;
}

const isWhole = ({comparison, hunks, lines}: ChosenPart): boolean => !hunks || (isOneHunk(comparison) && !lines);

function withoutPart({comparison, hunks = [], lines}: ChosenPart): Buffer {
	if (!lines) return withoutHunks(comparison, hunks);
	return bytesOfLines(textsOf(comparison.lines.filter(line => (lines.has(line) ? isOld(line) : isNew(line)))));
}

export const editIdsOf = (part: ChosenPart): number[] =>
	stepsOf(eventsOfPart(part))
		.filter(step => !isRestoring(step) && step.id !== 0)
		.map(step => step.id);

function revertPart(draft: Draft, files: SelectedFiles, part: ChosenPart): void {
	const {comparison, hunks = []} = part;
	const {step, load, track} = comparison;
	const {path} = lastStep(track);
	const isShared = (hunk?: TracedHunk) => reviewable(files, comparison, hunk).isShared;
	if (files.selection.kind === 'edits' && (isWhole(part) ? isShared() : hunks.some(isShared)))
		draft.conflicts.set(path, SHARED);
	const atHand = (state: State): State => {
		const bytes = draft.canRestore(state) ? undefined : load(state);
		return bytes ? draft.add(modeOf(state), bytes) : state;
	};
	const {checkout, fromCheckout} = track.findLast(files.isSelected) ?? {};
	const change = isWhole(part)
		? {...step, before: atHand(step.before)}
		: {path, before: draft.add(modeOf(step.after), withoutPart(part))};
	revertChange(draft, path, {...change, after: atHand(step.after), checkout, fromCheckout});
	draft.within.set(('fromPath' in change && change.fromPath) || path, editIdsOf(part));
}

/** The edits of which nothing is left once this part is gone. */
function usedUp({isSelected, selection, kept}: SelectedFiles, part: ChosenPart): number[] {
	const {comparison, hunks = []} = part;
	const others = comparison.hunks.filter(hunk => !hunks.includes(hunk) && changeSince(hunk) !== 'taken-back');
	const renamesAndModes = comparison.identities.flatMap(line => line.events.map(event => event.step.id));
	const otherLines = hunks.flatMap(({traced}) => traced.filter(line => isChanged(line) && !part.lines?.has(line)));
	const ofOtherLines = part.lines ? editIdsOf({comparison, hunks, lines: new Set(otherLines)}) : [];
	const stay = [...editIdsOf({comparison, hunks: others}), ...ofOtherLines, ...renamesAndModes];
	const left = new Set(isWhole(part) ? [] : stay);
	// What was kept is no part of an unreviewed hunk, and stays.
	const staysInPart = (id: number) => left.has(id) || (selection.kind === 'unreviewed' && kept.has(id));
	return comparison.track
		.filter(step => isSelected(step) && !isRestoring(step) && !step.undone && !step.half && !staysInPart(step.id))
		.map(step => step.id);
}

export function draftParts(draft: Draft, selection: EditSelection, parts: readonly Part[]): Drafted | Refusal {
	const files = selectedFiles(draft.context.store, selection);
	const asked = findParts(files, parts, draft.load);
	if ('error' in asked) return asked;
	const created = asked
		.filter(isWhole)
		.map(({comparison}) => comparison)
		.filter(({step}) => step.before === ABSENT);
	const origins = originsOfParts(files, created, draft.load).filter(
		({track}) => !asked.some(part => part.comparison.track === track),
	);
	const widened = asked.map(part => ({...part, hunks: part.hunks && withOtherHalves(part.comparison, part.hunks)}));
	const chosen = [...widened, ...origins.map(comparison => ({comparison}))];
	const pathById = new Map<number, string>();
	for (const part of chosen) {
		revertPart(draft, files, part);
		const {track} = part.comparison;
		for (const {id} of track) pathById.set(id, lastStep(track).path);
	}
	const undone = chosen.flatMap(part => {
		const own = new Set(editIdsOf(part));
		return usedUp(files, part).filter(id => own.has(id) || isWhole(part));
	});
	const shownIds = [...files.tracks.values()].flatMap(track => track.filter(files.isSelected).map(({id}) => id));
	return {kind: 'drafted', marks: {undone, broughtBack: []}, pathById, selection, parts: chosen, shownIds};
}

/** Takes back what is left of those entries that a partial undo has drawn on. Gives the path of each one that it saw to. */
export function revertRemainders(draft: Draft, entries: readonly LogEntry[]): Map<number, string> {
	const {store} = draft.context;
	const ids = entries.map(entry => entry.id);
	const partial = store.log.partialAfter(ids[0] ?? 0).filter(({kind, undone}) => kind === 'undo' && !undone);
	const pathById = new Map<number, string>();
	if (partial.length === 0) return pathById;
	const drawnOn = new Set(partial.flatMap(({within = []}) => within));
	const files = selectedFiles(store, {kind: 'edits', ids});
	for (const [path, track] of files.tracks) {
		const own = track.filter(files.isSelected);
		const since = track.slice(track.findIndex(files.isSelected));
		const isAlone = since.every(step => files.isSelected(step) || step.undone || isRestoring(step));
		// The two halves of a rename are taken back in the same way. A merge would find a partial undo in its way.
		const isByLines =
			own.some(({id, half}) => drawnOn.has(id) || half) || (isAlone && since.some(step => step.within));
		if (!isByLines) continue;
		for (const {id} of own) pathById.set(id, path);
		const comparison = compare(files, track, draft.load);
		if (comparison) revertPart(draft, files, {comparison});
	}
	return pathById;
}
