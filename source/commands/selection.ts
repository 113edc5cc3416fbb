/** Reads what `diff` and `keep` are about: a range or one of the flags, and the paths that narrow it. */
import type {HistoryActions} from '../model/actions.js';
import type {EditSelection} from '../model/review.js';
import {UserError} from '../system/errors.js';
import type {AgentWorkOptions} from './agent-work.js';
import {editIdIn} from './declare/values.js';
import {resolveMoment} from './moments.js';
import {type ProjectOption, projectPaths} from './project.js';

export interface SelectionOptions extends ProjectOption, AgentWorkOptions {
	burst?: number;
	unreviewed?: boolean;
}

export interface TypedSelection {
	/** An edit id, or two moments. */
	range?: string;
	paths(root: string): string[];
	/** Stays the same while what it stands for moves on. */
	name: string;
	resolve(history: HistoryActions, root: string): Promise<EditSelection>;
}

/** Stands for any one edit, since `undo <file>` does not say which it means. */
export const ONE_EDIT = 'edit';

export function selectionName({burst, step, turn, agent, session, unreviewed}: SelectionOptions): string {
	return turn ? 'turn' : JSON.stringify({burst, step, agent, session, unreviewed});
}

/** One moment alone, or one without an end, runs up to the present. */
async function rangeOf(history: HistoryActions, typed: string): Promise<EditSelection> {
	const id = editIdIn(typed);
	if (id !== undefined) return {kind: 'range', after: (await resolveMoment(history, typed)) - 1, through: id};
	const [from, to, ...more] = typed.split('..');
	if (more.length > 0)
		throw new UserError({cause: `${typed} is not a range.`, nextStep: 'Give two moments, such as 12..20.'});
	const range = await history.momentRange();
	const [after, through] = await Promise.all([
		resolveMoment(history, from || '0', range),
		resolveMoment(history, to || 'now', range),
	]);
	if (after <= through) return {kind: 'range', after, through};
	throw new UserError({
		cause: `${from} is later than ${to}.`,
		nextStep: `Give the earlier moment first: ${to}..${from}.`,
	});
}

async function flagged(history: HistoryActions, root: string, options: SelectionOptions): Promise<EditSelection> {
	if (options.unreviewed) return {kind: 'unreviewed'};
	const {burstOf, editsToShow} = await import('./agent-work.js');
	const edits = await (options.burst === undefined
		? editsToShow(history, root, options)
		: burstOf(history, options.burst));
	return {kind: 'edits', ids: edits.map(edit => edit.id)};
}

/** `cause` is what to say unless exactly one thing is named. */
export function typedSelection(words: string[], options: SelectionOptions, cause: string): TypedSelection {
	const {burst, step, turn, agent, session, unreviewed} = options;
	const flags = [burst, step, turn ?? session, agent, unreviewed].filter(flag => flag !== undefined);
	if (flags.length > 1 || flags.length + words.length === 0) {
		const nextStep =
			'Give an edit id or a range such as 12..20, or one of --turn, --step, --agent, --session, --burst and --unreviewed.';
		throw new UserError({cause, nextStep});
	}
	const range = flags.length === 0 ? words[0] : undefined;
	const paths = (root: string) => projectPaths(root, range === undefined ? words : words.slice(1), options);
	if (range === undefined)
		return {paths, name: selectionName(options), resolve: (history, root) => flagged(history, root, options)};
	const name = editIdIn(range) === undefined ? `range ${range}` : ONE_EDIT;
	return {range, paths, name, resolve: history => rangeOf(history, range)};
}
