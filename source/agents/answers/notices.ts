/** The words that an agent gets beside the diagnostics block, and those for the person at its side. */
import {basename} from 'node:path';
import type {ReviewComment} from '../../model/comments.js';
import type {Edit} from '../../model/edits.js';
import {pathsOf} from '../../model/edits.js';
import type {Drain} from '../../model/problems.js';
import {disarmTags} from '../../model/words/diagnostics.js';
import {printableLine} from '../../system/printable.js';
import {count, someOf} from '../../system/words.js';

// These keep all notices and the block below 10,000 characters, which every client passes on whole.
const LONGEST_LIST = 1200;
const LONGEST_REASON = 300;

function listOf(paths: Iterable<string>): string {
	const names = [...new Set(paths)].map(printableLine);
	let length = 0;
	const fitting = names.filter(name => {
		length += name.length + 2;
		return length <= LONGEST_LIST;
	});
	return disarmTags(someOf(names, fitting.length));
}

export const STILL_CHECKING =
	'sidelight: checking is still going on, so there may be more. The rest comes after your next tool call.';

export const STILL_LINTING = 'sidelight: the linter has not finished. What it finds comes after a later tool call.';

/** It names no command, since a sandbox may keep the agent's own from reaching sidelight. */
export const moreNotice = (more: number): string =>
	`sidelight: ${count(more, 'more new problem')} did not fit. They come after your next tool calls.`;

export const otherTreeNotice = (root: string): string =>
	`sidelight: this is about the worktree ${listOf([root])}, where a subagent of yours has worked.`;

/** The block heads each file with its base name alone. */
export function pathsNotice({problems}: Drain, isAmbiguous: (name: string) => boolean): string | undefined {
	const paths = problems.map(({path}) => path).filter(path => isAmbiguous(basename(path)));
	if (paths.length === 0) return undefined;
	return `sidelight: paths of the files above whose names occur more than once, in order: ${listOf(paths)}`;
}

export const uncheckedNotice = (paths: readonly string[], reason: string): string =>
	`sidelight: your change to ${someOf(paths.map(printableLine), 3).slice(0, LONGEST_REASON)} was not checked: ${disarmTags(printableLine(reason)).slice(0, LONGEST_REASON)}`;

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

export function commentNotice({path, lines, text}: ReviewComment): string {
	const [first, last] = lines ?? [];
	const place = first === undefined ? '' : first === last ? `, line ${first}` : `, lines ${first}-${last}`;
	return `sidelight: the user reviewed your change to ${listOf([path])}${place}, and comments: ${disarmTags(printableLine(text))}`;
}

export const stopNotice = (errors: number): string =>
	`sidelight: your edits leave ${count(errors, 'new error')}. Fix them, or say why they should stay.`;

export function uncoveredNotice(root: string, files: readonly string[]): string {
	const what = files.length > 0 ? `This edit to ${listOf(files)}` : 'What this call changes';
	return printableLine(
		`sidelight had not finished its first snapshot of ${root}. ${what}, and any other change before it has, may be neither undoable nor checked.`,
	);
}
