/**
 * Works out what an undo, redo or rewind would write.
 * Invariant: planning writes nothing, and refuses whatever applying would refuse at this moment.
 */
import {fileDiff} from '../diff/file-diff.js';
import {ABSENT, isUnstored, sizeOf, transitionsOf} from '../state.js';
import type {FileDiff, PlanOutcome, Step, UndoOptions, UndoRequest, UndoWork} from '../types.js';
import {Draft, type Workspace} from './draft.js';
import {Findings} from './findings.js';
import {joinHardLinks} from './hard-links.js';
import {conflict, nothingToDo, unrestorable} from './refusals.js';
import {draftRequest} from './request.js';

const FILES_WITH_HUNKS = 200;
const LINES_IN_HUNKS = 50_000;

const pathsOf = (step: Step): string[] => transitionsOf(step).map(({path}) => path);

/** From what is really there, which under `force` is not what the plan started from. */
function preview(draft: Draft, steps: Step[], found: Findings): FileDiff[] {
	let lines = 0;
	return steps.map((step, at) => {
		const from = step.fromPath ?? step.path;
		const before = found.at(from).state;
		const load = (state: string) =>
			draft.load(state) ?? (state === before ? found.disk.read(from).bytes : undefined);
		const diff = fileDiff({...step, before}, load, at < FILES_WITH_HUNKS && lines < LINES_IN_HUNKS);
		for (const hunk of diff.hunks) lines += hunk.lines.length;
		return diff;
	});
}

function noteWhatCannotBeDone(draft: Draft, step: Step, found: Findings, isRedo: boolean): void {
	const {isTracked, disk} = draft.workspace;
	const unstorable = isUnstored(step.before) || pathsOf(step).some(path => isUnstored(found.at(path).state));
	// What is put back must be storable in its turn, or the undo could not be redone.
	const tooLarge = sizeOf(step.after) > disk.maxFileBytes;
	const spoiled = pathsOf(step).some(path => draft.unrestorable.has(path));
	if (unstorable || tooLarge || spoiled || !draft.canRestore(step.after)) {
		for (const path of pathsOf(step)) draft.unrestorable.add(path);
	} else if (step.after === ABSENT && !isRedo && !isTracked(step.path)) {
		draft.conflicts.set(step.path, 'It is no longer tracked, and an undo never deletes such a file.\n');
	}
}

export function planUndo(workspace: Workspace, request: UndoRequest, options: UndoOptions): PlanOutcome {
	const draft = new Draft(workspace);
	const drafted = draftRequest(draft, request);
	if (drafted.kind === 'refused') return drafted;
	const found = new Findings(workspace.disk);
	const allSteps = draft.steps();
	for (const step of allSteps) noteWhatCannotBeDone(draft, step, found, request.kind === 'redo');
	if (draft.conflicts.size > 0) return conflict([...draft.conflicts].map(([path, text]) => ({path, text})));

	const lost = [...draft.unrestorable].sort();
	const steps = allSteps.filter(step => !draft.unrestorable.has(step.path));
	if (lost.length > 0 && (!options.skipUnrestorable || steps.length === 0))
		return unrestorable(lost, steps.length > 0);
	if (steps.length === 0) {
		const [path] = drafted.places.values();
		// These two work down a stack, so they must get past an entry that has come to change nothing.
		const mustAdvance = request.kind === 'file' || request.kind === 'redo';
		if (!mustAdvance || path === undefined) return nothingToDo('The files are already as this would leave them.');
		steps.push({path, before: draft.present(path), after: draft.present(path)});
	}

	const done = (ids: number[]) => ids.filter(id => !draft.unrestorable.has(drafted.places.get(id) ?? ''));
	const marks = {undone: done(drafted.marks.undone), broughtBack: done(drafted.marks.broughtBack)};
	const work: UndoWork = {steps, marks, merged: {}, redoes: drafted.redoes};
	joinHardLinks(workspace, work, found);
	const transitions = steps.flatMap(transitionsOf);
	const refusal = found.refusal(transitions, options.force ?? false);
	if (refusal) return refusal;

	for (const {after} of steps) {
		const bytes = draft.extraBytes.get(after);
		if (bytes) work.merged[after] = bytes.toString('base64');
	}
	const editIds = (request.kind === 'redo' ? marks.broughtBack : marks.undone).toSorted((a, b) => a - b);
	const skipped = [...new Set([...lost, ...draft.outOfReach])];
	const basis = Object.fromEntries(transitions.map(({path, before}) => [path, before]));
	return {kind: 'planned', plan: {request, editIds, files: preview(draft, steps, found), skipped, basis, work}};
}
