/**
 * Works out what an undo, redo or rewind would write.
 * Invariant: planning writes nothing, and refuses whatever applying would refuse at this moment.
 */

import type {FileDiff} from '../../model/diffs.js';
import {pathsOf} from '../../model/edits.js';
import {leftOutOf} from '../../model/outside-writes.js';
import type {
	BranchOrigin,
	FileTransition,
	PlanOutcome,
	UndoOptions,
	UndoRequest,
	UndoWork,
} from '../../model/undo.js';
import {checkoutLabel} from '../../model/words/edits.js';
import {fileDiff} from '../diff/file-diff.js';
import {ABSENT, isUnstored, sizeOf, transitionsOf} from '../state.js';
import {branchRefusal} from './branch-guard.js';
import {settleConflicts} from './conflicts.js';
import {Draft, type UndoContext} from './draft.js';
import {joinHardLinks} from './hard-links.js';
import {leaveBusyFiles, leaveOthersFiles} from './leave-alone.js';
import {moveBack} from './moved-files.js';
import {Preflight} from './preflight.js';
import {conflict, nothingToDo, onlySkipped, unrestorable} from './refusals.js';
import {draftRequest} from './request.js';
import {respellFolders} from './respell.js';

const FILES_WITH_HUNKS = 200;
const LINES_IN_HUNKS = 50_000;

/** From what is really there, which under `force` is not what the plan started from. */
function preview(draft: Draft, steps: FileTransition[], preflight: Preflight): FileDiff[] {
	let lines = 0;
	return steps.map((step, at) => {
		const from = step.fromPath ?? step.path;
		const before = preflight.at(from).state;
		const load = (state: string) =>
			draft.load(state) ?? (state === before ? preflight.disk.read(from).bytes : undefined);
		const diff = fileDiff({...step, before}, load, at < FILES_WITH_HUNKS && lines < LINES_IN_HUNKS);
		for (const hunk of diff.hunks) lines += hunk.lines.length;
		return diff;
	});
}

function noteWhatCannotBeDone(draft: Draft, step: FileTransition, preflight: Preflight, isRedo: boolean): void {
	const {isTracked, disk} = draft.context;
	const unstorable = isUnstored(step.before) || pathsOf(step).some(path => isUnstored(preflight.at(path).state));
	// What is put back must be storable in its turn, or the undo could not be redone.
	const tooLarge = sizeOf(step.after) > disk.maxFileBytes;
	const spoiled = pathsOf(step).some(path => draft.unrestorable.has(path));
	if (unstorable || tooLarge || spoiled || !draft.canRestore(step.after)) {
		for (const path of pathsOf(step)) draft.unrestorable.add(path);
	} else if (step.after === ABSENT && !isRedo && !isTracked(step.path)) {
		draft.conflicts.set(step.path, {why: 'that would delete it, and it is no longer tracked'});
	}
}

/** Gives the busy files that stay in the plan. */
function sortOut(draft: Draft, request: UndoRequest, steps: FileTransition[], preflight: Preflight): string[] {
	for (const step of steps) noteWhatCannotBeDone(draft, step, preflight, request.kind === 'redo');
	const paths = [...new Set([...steps.flatMap(pathsOf), ...draft.conflicts.keys(), ...draft.unrestorable])];
	leaveOthersFiles(draft, request, paths);
	const optional = leaveBusyFiles(draft, request, paths, preflight);
	for (const step of steps) {
		const reason = pathsOf(step)
			.map(path => draft.leftAlone.get(path))
			.find(Boolean);
		if (reason) for (const path of pathsOf(step)) draft.leftAlone.set(path, reason);
	}
	for (const path of draft.leftAlone.keys()) {
		draft.conflicts.delete(path);
		draft.unrestorable.delete(path);
	}
	return optional;
}

function originsOf(draft: Draft, paths: string[]): BranchOrigin[] {
	const origins = new Map<string, BranchOrigin>();
	for (const path of paths) {
		for (const checkout of draft.branches.get(path) ?? [])
			origins.set(`${draft.context.checkouts.topOf(path)} ${checkoutLabel(checkout)}`, [path, checkout]);
	}
	return [...origins.values()];
}

export function planUndo(context: UndoContext, request: UndoRequest, options: UndoOptions): PlanOutcome {
	const draft = new Draft(context);
	const drafted = draftRequest(draft, request);
	if (drafted.kind === 'refused') return drafted;
	if (['file', 'edits', 'parts'].includes(request.kind)) moveBack(draft, drafted);
	for (const path of options.leaveOut ?? []) draft.leftAlone.set(path, 'left-out');
	for (const path of draft.leftAlone.keys()) draft.conflicts.delete(path);
	const inPart = new Set(options.onConflict && settleConflicts(draft, drafted, options.onConflict));
	respellFolders(draft);
	const preflight = new Preflight(context.disk);
	const allSteps = draft.steps();
	const optional = sortOut(draft, request, allSteps, preflight);
	const isLeft = (path: string) => draft.unrestorable.has(path) || draft.leftAlone.has(path);
	const steps = allSteps.filter(step => !isLeft(step.path));
	// A switch comes first, since it is often what has caused a conflict or drift.
	const paths = [...steps.flatMap(pathsOf), ...draft.conflicts.keys()];
	const origins = originsOf(draft, paths);
	const crossing = branchRefusal(context.checkouts, paths, origins, options);
	if (crossing) return crossing;
	if (draft.conflicts.size > 0) return conflict(request, draft.conflicts);

	const lost = [...draft.unrestorable].sort();
	if (lost.length > 0 && (!options.skipUnrestorable || steps.length === 0))
		return unrestorable(lost, steps.length > 0);
	const uncovered = lost.map(path => [path, 'uncovered'] as const);
	const reasons = new Map([...uncovered, ...draft.outOfReach, ...draft.leftAlone]);
	const skipped = [...reasons].map(([path, reason]) => ({path, reason}));
	if (request.kind === 'edits' && request.scope)
		skipped.push(...leftOutOf(context.store.agents.outsideWrites(), request.scope));
	if (steps.length === 0) {
		if (skipped.length > 0) return onlySkipped(skipped);
		const [path] = drafted.pathById.values();
		// These two work down a stack, so they must get past an entry that has come to change nothing.
		const mustAdvance = request.kind === 'file' || request.kind === 'redo';
		if (!mustAdvance || path === undefined) return nothingToDo('The files are already as this would leave them.');
		steps.push({path, before: draft.present(path), after: draft.present(path)});
	}

	const isDone = (path = '') => !isLeft(path) && !inPart.has(path);
	const done = (ids: number[]) => ids.filter(id => isDone(drafted.pathById.get(id)));
	const marks = {undone: done(drafted.marks.undone), broughtBack: done(drafted.marks.broughtBack)};
	const within = [...draft.within].filter(([path]) => !isLeft(path));
	const work: UndoWork = {steps, marks, merged: {}, redoes: drafted.redoes, origins, optional, within};
	joinHardLinks(context, work, preflight);
	const transitions = steps.flatMap(transitionsOf);
	const refusal = preflight.refusal(transitions, options.force ?? false);
	if (refusal) return refusal;

	for (const {after} of steps) {
		const bytes = draft.extraBytes.get(after);
		if (bytes) work.merged[after] = bytes.toString('base64');
	}
	const wholeIds = request.kind === 'redo' ? marks.broughtBack : marks.undone;
	const editIds = [...new Set([...wholeIds, ...within.flatMap(([, ids]) => ids)])].sort((a, b) => a - b);
	const basis = Object.fromEntries(transitions.map(({path, before}) => [path, before]));
	return {kind: 'planned', plan: {request, editIds, files: preview(draft, steps, preflight), skipped, basis, work}};
}
