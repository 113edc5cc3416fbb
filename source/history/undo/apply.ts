/**
 * Writes a plan.
 * Invariant: whatever is on disk is stored before anything is written over it, and all files change or none.
 */
import {dirname, join} from 'node:path';
import {isUndoTarget, pathsOf} from '../../model/edits.js';
import type {Refusal, UndoOptions, UndoPlan} from '../../model/undo.js';
import {logBug} from '../../system/bug-log.js';
import {codeOf, messageOf} from '../../system/errors.js';
import {hasSameTimes} from '../../system/file-times.js';
import {changeOf, countChangedLines} from '../diff/file-diff.js';
import {lstatIfThere} from '../disk.js';
import {ABSENT, type State, transitionsOf} from '../state.js';
import {isStoreError} from '../store/errors.js';
import type {LogEntry} from '../store/log.js';
import {branchRefusal} from './branch-guard.js';
import type {UndoContext} from './draft.js';
import {abandon, bytesOf, finish, type Journal, rollBack} from './journal.js';
import {journalOf} from './journal-of.js';
import {withoutBusyFiles} from './leave-alone.js';
import {Preflight} from './preflight.js';
import {cannotWrite, drift, nothingToDo, unrestorable} from './refusals.js';
import {ChangedMeanwhile, stage, swap} from './safe-writes.js';

interface Application {
	outcome: {kind: 'applied'; plan: UndoPlan; entries: LogEntry[]} | Refusal;
	/** Changes that nothing had recorded until `force` stored them. They are in the log whatever the outcome. */
	found: LogEntry[];
	/** Older entries whose marks have changed. */
	revised: number[];
}

/** Waiting for the disk once for each file would take most of a larger undo's time. */
const FILES_SYNCED = 200;

/** The edits that have taken a file from this state to its present one, renames aside. */
function editsSince(entries: LogEntry[], path: string, state: State | undefined): number[] {
	const first = entries.findLastIndex(entry =>
		transitionsOf(entry).some(each => each.path === path && each.before === state),
	);
	const since = first < 0 || entries.at(-1)?.after === state ? [] : entries.slice(first);
	return since.filter(entry => isUndoTarget(entry) && entry.kind !== 'rename').map(entry => entry.id);
}

/** Stores the present bytes and the journal. Gives the edits that it had to log to do so. */
function begin({store, disk, checkouts, isTracked}: UndoContext, plan: UndoPlan, journal: Journal): LogEntry[] {
	const {blobs, files, log} = store;
	return store.transaction(() => {
		const found: LogEntry[] = [];
		for (const [state, text] of Object.entries(plan.work.merged)) blobs.secure(state, Buffer.from(text, 'base64'));
		for (const {path, before} of journal.writes) {
			const {state, bytes, stats} = disk.read(path);
			if (state !== before) throw new ChangedMeanwhile(path);
			if (bytes) blobs.secure(state, bytes);
			const planned = plan.basis[path];
			if (state === planned) continue;
			const step = {path, before: files.get(path)?.state ?? ABSENT, after: state};
			if (step.before !== state && step.before === planned && isTracked(path)) {
				const lines = countChangedLines(step.before, state, blobs.load);
				const when = {changedAt: stats?.ctimeMs ?? Date.now(), offline: true, burst: found[0]?.burst};
				found.push(log.append({...step, ...when, kind: changeOf(step), lines, checkout: checkouts.of(path)}));
				files.set(path, {state, stamp: ''});
			}
			// The drift is written over, so it is undone too, and a redo brings it back.
			for (const id of editsSince(log.touching(path), path, planned)) journal.marks.undone.push(id);
		}
		store.setFact('journal', JSON.stringify(journal));
		return found;
	});
}

function writeAll({store, disk}: UndoContext, {writes}: Journal, preflight: Preflight): void {
	const changing = writes.filter(write => write.before !== write.after);
	const sync = changing.length <= FILES_SYNCED;
	for (const write of changing)
		if (write.after !== ABSENT) stage(disk.root, write, bytesOf(store, write.after), sync);
	for (const write of changing) {
		const view = disk.afresh();
		const seen = preflight.at(write.path).stats;
		const now = view.isRealFolder(dirname(write.path)) ? lstatIfThere(join(disk.root, write.path)) : undefined;
		if (!hasSameTimes(seen, now)) {
			// Our own work on another of its names also shows in the stats, so the bytes decide.
			const {state} = view.read(write.path);
			if (write.inPlace && state === write.after) continue;
			if (state !== write.before) throw new ChangedMeanwhile(write.path);
		}
		swap({disk: view, folders: store.folders}, write, () => bytesOf(store, write.after));
	}
}

function refusalFor(error: unknown, paths: string[], rollBackError?: unknown): Refusal {
	const isBug = (each: unknown) => each !== undefined && !isStoreError(each) && !(each instanceof ChangedMeanwhile);
	const bug = [error, rollBackError].find(isBug);
	if (bug) {
		const {cause, nextStep} = logBug(bug, 'writing an undo');
		const outcome = rollBackError ? 'The next start puts the files back.' : 'Nothing was changed.';
		return cannotWrite(paths, {cause, nextStep: `${outcome} ${nextStep}`});
	}
	if (rollBackError !== undefined) {
		return cannotWrite(paths, {
			cause: `Writing failed (${messageOf(error)}), and so did putting the files back (${messageOf(rollBackError)}).`,
			nextStep: 'Every version is stored. Remove the cause and start sidelight again, which then puts them back.',
		});
	}
	if (error instanceof ChangedMeanwhile) return drift([error.path]);
	const isFull = ['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(codeOf(error) ?? '');
	return cannotWrite(paths, {
		cause: `${isFull ? 'The disk is full' : `Writing failed (${messageOf(error)})`}, so nothing was changed.`,
		nextStep: isFull ? 'Free some space, then try again.' : 'Check the disk and the permissions, then try again.',
	});
}

function applyWhole(context: UndoContext, plan: UndoPlan, options: UndoOptions): Application {
	const {store, disk} = context;
	const {steps, merged, redoes} = plan.work;
	const refused = (outcome: Refusal, found: LogEntry[] = []) => ({outcome, found, revised: []});
	if (redoes !== undefined && !store.log.isRedoable(redoes))
		return refused(nothingToDo('That undo is already redone.'));
	const isAtHand = (state: State) => state === ABSENT || state in merged || store.blobs.has(state);
	const lost = steps.filter(step => !isAtHand(step.after)).map(step => step.path);
	if (lost.length > 0) return refused(unrestorable(lost, lost.length < steps.length));
	const preflight = new Preflight(disk);
	const transitions = steps.flatMap(transitionsOf);
	const paths = steps.flatMap(pathsOf);
	const crossing = branchRefusal(context.checkouts, paths, plan.work.origins, options);
	const refusal = crossing ?? preflight.refusal(transitions, options.force ?? false);
	if (refusal) return refused(refusal);

	const journal = journalOf(plan, preflight, store.folders);
	let found: LogEntry[] | undefined;
	try {
		found = begin(context, plan, journal);
		writeAll(context, journal, preflight);
		const {entries, revised} = finish(context, journal);
		return {outcome: {kind: 'applied', plan, entries}, found, revised};
	} catch (error) {
		try {
			if (found) rollBack(context, journal);
		} catch (rollBackError) {
			return refused(refusalFor(error, paths, rollBackError), found);
		}
		if (found) abandon(store);
		return refused(refusalFor(error, paths), found);
	}
}

/** A busy file that has changed since the plan was made is left out, and the rest is done. */
export function applyUndo(context: UndoContext, plan: UndoPlan, options: UndoOptions): Application {
	const application = applyWhole(context, plan, options);
	const {outcome, found} = application;
	if (outcome.kind !== 'refused' || outcome.reason !== 'drift') return application;
	const isOnlyBusy = outcome.paths.every(path => plan.work.optional.includes(path));
	const narrowed = isOnlyBusy && withoutBusyFiles(context.store, plan, outcome.paths);
	if (!narrowed) return application;
	const second = applyUndo(context, narrowed, options);
	return {...second, found: [...found, ...second.found]};
}
