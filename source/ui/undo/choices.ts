/** The scopes that `z` and `Z` offer, narrowest first. */

import type {Concern} from '../../model/concerns.js';
import {type Edit, isUndoTarget} from '../../model/edits.js';
import {type Move, movesIn} from '../../model/moves.js';
import {type AgentScope, editsInScope, isLikely} from '../../model/scope.js';
import type {UndoRequest} from '../../model/undo.js';
import {count} from '../../system/words.js';

/** What a row stands for. For a file, `edit` is the one that an undo would take back. */
export interface SelectedEdits {
	kind: 'file' | 'burst' | 'edit';
	edit: Edit;
	/** Newest first. */
	edits: readonly Edit[];
	/** For a problem's row: all the edits that may have caused it. */
	suspects?: readonly number[];
}

export interface Choice {
	label: string;
	request: UndoRequest;
	/** What it takes back, where the request does not say. */
	editIds?: number[];
	/** Where the edits were picked by their author: those that are only likely the agent's. */
	likely?: readonly Edit[];
}

export const SCOPE_NAMES = {step: 'This step', agent: 'This subagent', turn: 'This turn', session: 'This session'};
const GREEN: Choice = {label: 'Rewind all to the last moment with no new errors', request: {kind: 'green'}};
const LATEST_UNDO: Choice = {label: 'The latest undo or rewind', request: {kind: 'redo'}};

export const rewindTo = (editId: number, moment: string): Choice => ({
	label: `Rewind all to ${moment}`,
	request: {kind: 'rewind', editId},
});

const movingBack = ({deletion, creation}: Move): Choice => ({
	label: `This move: ${deletion.path} → ${creation.path}`,
	request: {kind: 'edits', ids: [deletion.id, creation.id]},
});

export function taking(name: string, edits: readonly Edit[], scope?: AgentScope): Choice[] {
	const files = new Set(edits.map(edit => edit.path)).size;
	const label = `${name}: ${count(edits.length, 'edit')} in ${count(files, 'file')}`;
	const request: UndoRequest = {kind: 'edits', ids: edits.map(edit => edit.id), isGroup: true, scope};
	return edits.length > 0 ? [{label, request, likely: scope ? edits.filter(isLikely) : []}] : [];
}

export const choicesForScopes = (log: readonly Edit[], scopes: readonly AgentScope[]): Choice[] =>
	scopes.flatMap(scope => taking(SCOPE_NAMES[scope.kind], editsInScope(log, scope).filter(isUndoTarget), scope));

export function choicesForEdit(log: readonly Edit[], selection: SelectedEdits, turn?: AgentScope): Choice[] {
	const {kind, edit, suspects = []} = selection;
	const {id, path, author} = edit;
	const together = log.filter(each => each.burst === edit.burst);
	const scopes: AgentScope[] = author.kind === 'agent' ? [{kind: 'step', toolUseId: author.toolUseId}] : [];
	if (author.kind === 'agent' && author.agentId !== null) scopes.push({kind: 'agent', agentId: author.agentId});

	// Half a move would leave the file at neither place, or at both.
	const moves = movesIn(together.filter(isUndoTarget));
	const move = moves.find(({deletion, creation}) => id === deletion.id || id === creation.id);
	const label = `${suspects.length > 1 ? 'The likeliest cause' : 'This edit'}: #${id} to ${path}`;
	const request: UndoRequest = kind === 'file' ? {kind: 'file', path} : {kind: 'edits', ids: [id]};
	const single: Choice = {label, request, editIds: [id]};
	const suspected = log.filter(each => suspects.includes(each.id) && isUndoTarget(each));
	const wider = [
		...(suspected.length > 1 ? taking('All that may have caused it', suspected) : []),
		...taking('Made together', together.filter(isUndoTarget)),
		...choicesForScopes(log, scopes),
	];
	const first = kind === 'burst' ? (together[0]?.id ?? id) : id;
	const before = log.findLast(each => each.id < first)?.id ?? first - 1;
	return [
		...(kind !== 'burst' && isUndoTarget(edit) ? [move ? movingBack(move) : single] : []),
		...wider,
		...choicesForScopes(log, turn ? [turn] : []),
		rewindTo(before, `before #${first}`),
		...(id === log.at(-1)?.id ? [] : [rewindTo(id, `right after #${id}`)]),
		GREEN,
	];
}

/** All the uncommitted work that this edit's call has discarded, and nothing else that it did. */
export function choicesForLostWork(log: readonly Edit[], {author}: Edit, concerns: readonly Concern[]): Choice[] {
	if (author.kind !== 'agent') return [];
	const step = editsInScope(log, {kind: 'step', toolUseId: author.toolUseId}).filter(isUndoTarget);
	const lostIds = new Set(concerns.filter(({kind}) => kind === 'work-lost').map(({editId}) => editId));
	const paths = new Set(step.filter(({id}) => lostIds.has(id)).map(({path}) => path));
	return taking(
		'Bring back the lost work',
		step.filter(({path}) => paths.has(path)),
	);
}

export function choicesForRedo(log: readonly Edit[], path: string | undefined): Choice[] {
	const latest = log.findLast(edit => edit.kind === 'undo' && !edit.undone);
	const own = log.findLast(edit => edit.kind === 'undo' && !edit.undone && edit.path === path);
	const ofFile: Choice = {label: `The latest undo of ${path}`, request: {kind: 'redo', path}};
	return own && own.burst !== latest?.burst ? [ofFile, LATEST_UNDO] : [LATEST_UNDO];
}
