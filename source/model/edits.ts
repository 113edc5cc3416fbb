/** The log of edits, which is ordered by id, and look-ups in it. */
import {countBefore} from '../system/collections.js';

export interface AgentAuthor {
	kind: 'agent';
	/** The name of its client's adapter. */
	client: string;
	sessionId: string;
	agentId: string | null;
	toolUseId: string;
	tool: string;
	/** `likely` when only the timing says so. */
	certainty: 'exact' | 'likely';
	/** Other agents whose calls were under way too, and could as well have made it. */
	rivals?: {sessionId: string; agentId: string | null}[];
}

export type Author = AgentAuthor | {kind: 'sidelight'} | {kind: 'other'};

/** What a repository's HEAD was. `branch` is null when it was detached, and `commit` before the first one. */
export interface Checkout {
	branch: string | null;
	commit: string | null;
}

/** One entry of the log: one change to one file. Paths are relative to the project, with `/`. */
export interface Edit {
	id: number;
	path: string;
	/** Where a renamed file was before. */
	fromPath?: string;
	/** What a rewind writes is logged as `undo`. */
	kind: 'create' | 'modify' | 'delete' | 'rename' | 'undo' | 'redo';
	/** When it was recorded, in ms since the epoch. */
	time: number;
	/** The best estimate of when the disk changed: the file's ctime, or for a deletion the first sign of it. */
	changedAt: number;
	/** Edits made together, and the entries of one undo or redo, share the id of their first. */
	burst: number;
	undone: boolean;
	/** Found at start, having been made while nothing was watching. */
	offline: boolean;
	/** Why it cannot be undone, in words, such as that the file is over the size limit. */
	unrestorable?: string;
	/** Null for binary and huge files. */
	lines: {added: number; removed: number} | null;
	/** Errors and warnings that came and went with it. */
	introduced: number;
	fixed: number;
	/** How many of `introduced` were warnings. An edit stored in format 1 counts them all as errors. */
	introducedWarnings: number;
	author: Author;
	/** Of the repository that holds the file, if any. */
	checkout?: Checkout;
	/** For an edit that came with a switch of branch: where the old content belongs. */
	fromCheckout?: Checkout;
	/** For a later part of a change that was split between calls: the id of the first part. */
	partOf?: number;
	/** For a subagent's edit: when the subagent was started, which decides whose turn it belongs to. */
	agentStartedAt?: number;
	/** For an undo of parts of edits, and for its redo: those edits. */
	within?: number[];
	/** The start of the shell command that made it. */
	command?: string;
	/** For a change that came with other people's commits, and so is no agent's work. */
	broughtBy?: 'pull' | 'rebase' | 'merge';
}

/** How many cross from one thread or process to another at a time. On its way, an edit takes several times its size. */
export const EDITS_PER_WINDOW = 500;

/** The whole log, oldest first. */
export async function* editWindows(source: {editWindow(afterId: number): Promise<Edit[]>}): AsyncGenerator<Edit[]> {
	for (let window = await source.editWindow(0); window.length > 0; ) {
		yield window;
		window = await source.editWindow((window.at(-1) as Edit).id);
	}
}

/** Undo and redo entries are never the target of an undo, and neither is an edit that is already undone. */
export const isUndoTarget = (edit: Pick<Edit, 'kind' | 'undone'>): boolean =>
	!edit.undone && edit.kind !== 'undo' && edit.kind !== 'redo';

/** The file's path, after the one that it moved from, if any. */
export const pathsOf = ({path, fromPath}: Pick<Edit, 'path' | 'fromPath'>): string[] =>
	fromPath === undefined ? [path] : [fromPath, path];

/** How many of the edits have an id up to this one. */
const countThrough = (edits: readonly Edit[], id: number): number => countBefore(edits, edit => edit.id > id);

export function editById(edits: readonly Edit[], id: number | null | undefined): Edit | undefined {
	const edit = edits[countThrough(edits, id ?? 0) - 1];
	return edit?.id === id ? edit : undefined;
}

export const editsAfter = (edits: readonly Edit[], id: number): Edit[] => edits.slice(countThrough(edits, id));

/** The edit that is responsible for what came with this one: for a redo, the edit that it brought back. */
export function editBehind(edits: readonly Edit[], id: number | null | undefined): Edit | undefined {
	const edit = editById(edits, id);
	if (edit?.kind !== 'redo') return edit;
	for (let index = countThrough(edits, edit.id) - 1; index >= 0; index--) {
		const earlier = edits[index] as Edit;
		if ((earlier.path === edit.path || earlier.fromPath === edit.path) && isUndoTarget(earlier)) return earlier;
	}
	return edit;
}
