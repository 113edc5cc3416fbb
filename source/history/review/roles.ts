/**
 * Decides, for each change to a file, on which sides of a comparison it is made.
 * Other people's changes are made on both, and so do not show, unless they build on a selected one.
 */

import type {EditSelection} from '../../model/review.js';
import {ABSENT, isPlainFile} from '../state.js';
import {type LineEvent, NOT_TEXT, piecesOf, type Role} from './line-history.js';
import {type Change, isRestoring, type Track} from './tracks.js';

export interface RoleRules {
	selection: EditSelection;
	track: Track;
	isSelected(step: Change): boolean;
	isKept(event: LineEvent): boolean;
	/** In a file that the selection creates, or first makes text, every later change builds on it. */
	isCreated: boolean;
}

/** An undo or redo has the role of what it takes back or brings back, so that the two cancel. */
function restoringRole({step, kind, previous}: LineEvent, {isSelected, track}: RoleRules): Role {
	if (kind === 'erased') return 'both';
	const {within = []} = step;
	const isReversed = (event: LineEvent) =>
		event.kind !== kind &&
		event.kind !== 'erased' &&
		(step.kind === 'redo' ? !!event.step.within : within.includes(event.step.id));
	let reversed = previous;
	while (reversed && !isReversed(reversed)) reversed = reversed.previous;
	if (reversed && step.within) return reversed.role;
	if (previous && previous.role !== 'both') return previous.role;
	// Among equal lines, the undo seems to have taken another than the one that its edit wrote.
	return track.some(each => within.includes(each.id) && isSelected(each)) ? 'selected' : 'both';
}

const buildsOnSelected = (events: LineEvent[]): boolean =>
	events.some(({previous}) => previous && previous.role !== 'both');

function editRole(change: LineEvent[], step: Change, rules: RoleRules): (event: LineEvent) => Role {
	const {selection, track, isSelected, isKept, isCreated} = rules;
	const buildsOn = buildsOnSelected(change);
	const replacesAll = !isPlainFile(step.after) || change.some(({line}) => line.text.startsWith(NOT_TEXT));
	const followsSelected = () => track.slice(0, track.indexOf(step)).some(isSelected);
	const isInView = isSelected(step) || ((isCreated || replacesAll) && followsSelected());
	if (!isInView && !buildsOn) return () => 'both';
	if (selection.kind === 'unreviewed') {
		const building = buildsOn ? piecesOf(change).filter(buildsOnSelected) : [];
		const builds = new Set(building.flat());
		const cannotBeLeftOut = new Set(building.filter(piece => piece.every(isKept)).flat());
		const isOpen = (event: LineEvent) => !isKept(event) && (isInView || builds.has(event));
		return event => (isOpen(event) || cannotBeLeftOut.has(event) ? 'selected' : 'both');
	}
	const isMadeAgain = step.after === ABSENT && track.slice(track.indexOf(step)).some(isSelected);
	return () => (isSelected(step) || isMadeAgain ? 'selected' : 'neither');
}

/** A selected change cannot be made without the changes to the same lines before it, so those are selected too. */
function selectWhatIsBuiltOn(changes: LineEvent[][]): void {
	const needed = new Set<LineEvent | undefined>();
	for (const change of changes.toReversed()) {
		const isNeeded = change.some(event => needed.has(event) && event.role === 'neither');
		for (const event of change) {
			if (isNeeded) event.role = 'selected';
			if (event.role !== 'selected') continue;
			const {previous, line, kind} = event;
			if (previous && !isRestoring(previous.step)) needed.add(previous);
			if (kind === 'removed' && !line.isOriginal) needed.add(line.events[0]);
		}
	}
}

function roleIn(change: LineEvent[], step: Change, rules: RoleRules): (event: LineEvent) => Role {
	const {selection, track, isKept} = rules;
	if (selection.kind === 'range') {
		const {id} = step.id === 0 ? (track[track.indexOf(step) + 1] as Change) : step;
		return () => (id <= selection.after ? 'both' : id <= selection.through ? 'selected' : 'neither');
	}
	if (!isRestoring(step)) return editRole(change, step, rules);
	const isReviewed = (event: LineEvent) =>
		selection.kind === 'unreviewed' && isKept(event) && event.previous?.role !== 'selected';
	return event => (isReviewed(event) ? 'both' : restoringRole(event, rules));
}

export function assignRoles(changes: LineEvent[][], rules: RoleRules): void {
	for (const change of changes) {
		const roleOf = roleIn(change, (change[0] as LineEvent).step, rules);
		for (const event of change) event.role = roleOf(event);
	}
	if (rules.selection.kind === 'edits') selectWhatIsBuiltOn(changes);
}
