/** The words that an agent gets beside the diagnostics block, and those for the person at its side. */
import type {Culprit} from '../../model/bisect.js';
import type {CommentDraft} from '../../model/comments.js';
import type {Concern} from '../../model/concerns.js';
import type {Edit} from '../../model/edits.js';
import {pathsOf} from '../../model/edits.js';
import type {FailedRun} from '../../model/test-failures.js';
import {concernWords, testsWords} from '../../model/words/concerns.js';
import {disarmTags} from '../../model/words/diagnostics.js';
import {printable, printableLine} from '../../system/printable.js';
import {shellWord} from '../../system/shell-word.js';
import {count, firstBytesOf, someOf} from '../../system/words.js';

// These keep all notices and the block below 10,000 bytes, which every client passes on whole.
const LONGEST_LIST = 1200;
const LONGEST_REASON = 300;
const MOST_CONCERNS = 4;
const LONGEST_QUOTE = 80;

const asLine = (text: string): string => firstBytesOf(disarmTags(printableLine(text)), LONGEST_REASON);

function listOf(paths: Iterable<string>): string {
	const names = [...new Set(paths)].map(printableLine);
	let length = 0;
	const fitting = names.filter(name => {
		length += Buffer.byteLength(name) + 2;
		return length <= LONGEST_LIST;
	});
	return disarmTags(someOf(names, fitting.length));
}

export const STILL_CHECKING =
	'sidelight: checking is still going on, so there may be more, also from your next edits. It comes after a later tool call.';

export const STILL_LINTING = 'sidelight: the linter has not finished. What it finds comes after a later tool call.';

/** It names no command, since a sandbox may keep the agent's own from reaching sidelight. */
export const moreNotice = (more: number): string =>
	`sidelight: ${count(more, 'more new problem')} did not fit. They come after your next tool calls.`;

export const otherTreeNotice = (root: string): string =>
	`sidelight: this is about the worktree ${listOf([root])}, where a subagent of yours has worked.`;

export const uncheckedNotice = (paths: readonly string[], reason: string): string =>
	`sidelight: your change to ${firstBytesOf(someOf(paths.map(printableLine), 3), LONGEST_REASON)} was not checked: ${asLine(reason)}`;

/** Only for the files in `differing`. Each is named with the last thing that was done to it. */
export function undoNotice(
	entries: readonly Edit[],
	kind: 'undo' | 'redo',
	differing: ReadonlySet<string>,
): string | undefined {
	const lastKinds = new Map(entries.flatMap(entry => pathsOf(entry).map(path => [path, entry.kind])));
	const paths = [...lastKinds.keys()].filter(path => lastKinds.get(path) === kind && differing.has(path));
	if (paths.length === 0) return undefined;
	const what = kind === 'undo' ? 'undid changes' : 'restored changes that had been undone';
	return `sidelight: the user ${what} in ${listOf(paths)}. Read those files again before you edit or rely on them.`;
}

function placeOf({path, lines}: CommentDraft): string {
	if (!lines) return listOf([path]);
	const [first, last] = lines;
	return `${listOf([path])}, ${first === last ? `line ${first}` : `lines ${first}-${last}`}`;
}

/** Its further lines are indented, so that none passes for another notice. */
export function commentNotice(comment: CommentDraft): string {
	const text = disarmTags(printable(comment.text)).replaceAll('\n', '\n  ');
	return `sidelight: the user reviewed ${placeOf(comment)}, and comments: ${text}`;
}

export function withdrawalNotice(comment: CommentDraft): string {
	const text = comment.text.replace(/\s+/g, ' ');
	const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).toWellFormed()}…` : text;
	return `sidelight: the user has withdrawn the comment on ${placeOf(comment)}: "${asLine(quote)}"`;
}

export const MORE_COMMENTS = 'sidelight: more comments follow after your next tool call, or when you try to stop.';

export const stopNotice = (errors: number): string =>
	`sidelight: your edits leave ${count(errors, 'new error')}. Fix them, or say why they should stay.`;

export function concernsNotice(concerns: readonly Concern[]): string | undefined {
	if (concerns.length === 0) return undefined;
	const lines = concerns.slice(0, MOST_CONCERNS).map(concern => `  ${asLine(concernWords(concern))}`);
	const more = concerns.length - lines.length;
	const hasLost = concerns.some(({kind}) => kind === 'work-lost');
	return [
		`sidelight: the user will see ${concerns.length === 1 ? 'this' : 'these'} about your edits:`,
		...lines,
		...(more > 0 ? [`  and ${more} more`] : []),
		...(hasLost ? ['sidelight has a copy of that work, which the user can restore.'] : []),
	].join('\n');
}

export const CONCERNS_AT_STOP = 'sidelight: take those changes back, or say why they should stay.';

export function failingNotice(failed: readonly FailedRun[]): string | undefined {
	const names = failed.flatMap(({failures}) => failures.map(({name}) => name));
	const [first] = failed;
	if (!first) return undefined;
	const what = names.length > 0 ? testsWords(names) : `"${first.run.command}"`;
	return `sidelight: ${asLine(what)} failed, and no later run has shown otherwise. Fix that and run the tests again, or say why it should stay.`;
}

export function mendsNotice({tests, command}: Culprit): string {
	const what = tests.length > 0 ? testsWords(tests) : `"${command}"`;
	return `sidelight: that undo mends ${asLine(what)}: a bisect traced the failure to those changes.`;
}

export const UNFINISHED_AT_STOP =
	'sidelight had not finished checking when the agent stopped, so it may not have heard of all its errors. "sidelight check" lists them.';

/** `edits` are of one call. */
export function lostWorkNotice(toolUseId: string, edits: readonly Edit[]): string {
	const undo = `sidelight undo --step ${shellWord(toolUseId)} --include-likely`;
	const paths = someOf(edits.map(({path}) => path));
	return printableLine(`sidelight: a call discarded uncommitted work in ${paths}. "${undo}" brings it back.`);
}

export function uncoveredNotice(root: string, files: readonly string[]): string {
	const what = files.length > 0 ? `This edit to ${listOf(files)}` : 'What this call changes';
	return printableLine(
		`sidelight had not finished its first snapshot of ${root}. ${what}, and any other change before it has, may be neither undoable nor checked.`,
	);
}
