/** Why an undo is not done, in words. Each means that no file was changed. */

import type {Refusal, Skipped, UndoRequest} from '../../model/undo.js';
import {skipLines} from '../../model/words/skipped-files.js';
import type {ErrorMessage} from '../../system/errors.js';
import {someOf} from '../../system/words.js';
import type {Conflict} from '../diff/merge.js';
import type {Untracked} from '../types.js';

function refusal(reason: Refusal['reason'], paths: string[], cause: string, nextStep: string): Refusal {
	return {kind: 'refused', reason, paths, error: {cause, nextStep}};
}

const CONFLICTS_SHOWN = 5;
const SEE_LOG = 'Run "sidelight log" to see what is recorded.';

export const nothingToDo = (cause: string, nextStep = SEE_LOG): Refusal =>
	refusal('nothing-to-do', [], cause, nextStep);

const listOf = (ids: number[]): string => someOf(ids.map(id => `#${id}`));

export const unknownEdit = (ids: number[]): Refusal =>
	refusal('unknown-edit', [], `There is no edit ${listOf(ids)} in the history.`, SEE_LOG);

const KEEP_MORE = 'To keep more from now on, raise "editsPerFile" or "maxStoreMegabytes" in the config.';

export const droppedEdits = (ids: number[]): Refusal =>
	refusal('unknown-edit', [], `Edit ${listOf(ids)} has been dropped from the history.`, KEEP_MORE);

export const droppedPast = (path: string): Refusal =>
	refusal('unrestorable', [path], `The earlier edits to ${path} have been dropped from the history.`, KEEP_MORE);

const UNTRACKED: Record<Untracked, [why: string, nextStep: string]> = {
	'version-control': ['it belongs to a version control system', "Use that system's own commands."],
	excluded: ['it matches "exclude" in the config', 'Take the pattern out to record its edits from now on.'],
	ignored: ['it is ignored', 'Commit it, or add it to "include" in the config, to record its edits from now on.'],
	unseen: [
		'it is in a linked worktree, cannot be read, or is past "maxFiles"',
		'For a worktree, run sidelight in it. Otherwise see "sidelight doctor".',
	],
};

export function untracked(path: string, reason: Untracked): Refusal {
	const [why, nextStep] = UNTRACKED[reason];
	return refusal('nothing-to-do', [path], `${path} is not tracked: ${why}.`, nextStep);
}

export function onlySkipped(skipped: Skipped[]): Refusal {
	const cause = [...skipLines(skipped), 'There is nothing else to change.'].join('\n');
	return {...nothingToDo(cause), paths: skipped.map(({path}) => path)};
}

export const acrossBranches = (paths: string[], cause: string): Refusal =>
	refusal('branch', paths, cause, 'Nothing was written. If that is what you want, add --across-branches.');

export function drift(paths: string[]): Refusal {
	const cause = `${someOf(paths)} ${paths.length === 1 ? 'has' : 'have'} changed since last seen, so nothing was written.`;
	const force = '--force, which stores the present bytes and then writes over them';
	return refusal('drift', paths, cause, `Look at the change and try again, or use ${force}.`);
}

export const inseparableLines = (path: string): Refusal =>
	refusal(
		'nothing-to-do',
		[path],
		`Those lines of ${path} cannot be taken apart from the others.`,
		'Select more, or the whole hunk.',
	);

export const stalePart = (path: string): Refusal =>
	refusal('drift', [path], `${path} has changed since it was shown, so nothing was done.`, 'Look at it again.');

const VERBS: Partial<Record<UndoRequest['kind'], string>> = {
	redo: 'redo',
	parts: 'drop from',
	rewind: 'rewind',
	green: 'rewind',
};

const asSentence = (words: string): string => `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;

/** One file's reason is in the first line. With several, each has its own under its name. */
export function conflict({kind}: UndoRequest, found: ReadonlyMap<string, Conflict>): Refusal {
	const paths = [...found.keys()];
	const all = [...found].map(([path, {why, text = ''}]) => ({path, why, text}));
	const only = all.length === 1 ? all[0] : undefined;
	const why = only?.why ?? 'later changes conflict';
	const cause = `Cannot ${VERBS[kind] ?? 'undo'} ${someOf(paths, 1)}: ${why}.`;
	const ways = all.some(({text}) => text) ? 'clean or markers' : 'clean';
	const nextStep = `Nothing was written. Undo later edits, or add --on-conflict ${ways}.`;
	const conflicts = all
		.slice(0, CONFLICTS_SHOWN)
		.map(({path, why, text}) => ({path, text: only ? text : `${asSentence(why)}\n${text}`}))
		.filter(({text}) => text);
	return {...refusal('conflict', paths, cause, nextStep), conflicts};
}

export function unrestorable(paths: string[], othersRemain: boolean): Refusal {
	const cause = `Cannot restore ${someOf(paths)}: a version that is needed is too large to store, unreadable, or no longer kept.`;
	const nextStep = othersRemain
		? 'Use --skip-unrestorable to do the rest.'
		: 'To keep more from now on, raise "maxFileMegabytes", "editsPerFile" or "maxStoreMegabytes" in the config.';
	return refusal('unrestorable', paths, cause, nextStep);
}

export const cannotWrite = (paths: string[], {cause, nextStep}: ErrorMessage): Refusal =>
	refusal('cannot-write', paths, cause, nextStep);
