/** Turns `--burst`, `--step`, `--turn`, `--agent` and `--session` into the edits that they stand for. */

import {loadReaders} from '../agents/readers.js';
import {isSessionAlive} from '../daemon/agent-records.js';
import type {HistoryActions} from '../model/actions.js';
import {sessionIdsOf} from '../model/agent-id.js';
import type {Edit} from '../model/edits.js';
import {leftOutOf, type OutsideWrite} from '../model/outside-writes.js';
import {type AgentScope, isLikely} from '../model/scope.js';
import {isActive} from '../model/sessions.js';
import {skipLines} from '../model/words/skipped-files.js';
import {UserError} from '../system/errors.js';
import {age, count} from '../system/words.js';
import {unlessFailing} from '../transcripts/client-reader.js';
import {editLine} from './edit-line.js';
import {inform} from './output.js';

export interface AgentWorkOptions {
	step?: string;
	turn?: boolean;
	agent?: string;
	session?: string;
	includeLikely?: boolean;
	exactOnly?: boolean;
}

type SessionWork = {sessionId: string; time: number};

const NEXT_STEP = '"sidelight log --json" shows who made each edit.';
const SCOPE_NAMES = {step: 'That call', agent: 'That subagent', turn: 'The latest turn', session: 'That session'};

/** The screen shows only the start of an id, so that is enough as long as it is unique. */
function completeId(typed: string, ids: readonly string[]): string {
	const matches = [...new Set(ids)].filter(id => id.startsWith(typed));
	if (matches.length < 2 || matches.includes(typed)) return matches.length === 1 ? (matches[0] as string) : typed;
	const cause = `${typed} could be any of ${matches.join(', ')}.`;
	throw new UserError({cause, nextStep: 'Give more of the id.'});
}

/** The session whose latest turn is meant. */
async function chosenSession(root: string, work: readonly SessionWork[], named?: string): Promise<string> {
	const lastEditAt = new Map(
		work.toSorted((a, b) => a.time - b.time).map(({sessionId, time}) => [sessionId, time]),
	);
	const readers = await loadReaders(root);
	const writing = (
		await Promise.all(readers.map(reader => unlessFailing(reader, reader.activeSessionIds())))
	).flat();
	const latest = [...lastEditAt].sort((a, b) => b[1] - a[1])[0]?.[0];
	// A session that has just ended is still the likeliest to be meant, unless another has edited since.
	const isOver = (id: string) => id !== latest && isSessionAlive(id) === false;
	const active = [...lastEditAt]
		.filter(([id, time]) => (writing.includes(id) || isActive(time)) && !isOver(id))
		.map(([id]) => id);
	if (named === undefined && active.length > 1) {
		const cause = `Several sessions are active: ${active.join(', ')}.`;
		throw new UserError({cause, nextStep: 'Choose one with --session <id>.'});
	}
	const sessionId = named === undefined ? (active[0] ?? latest) : completeId(named, [...lastEditAt.keys()]);
	if (sessionId !== undefined) return sessionId;
	throw new UserError({cause: 'No agent has made a recorded edit.', nextStep: NEXT_STEP}, 1);
}

async function scopeOf(
	history: HistoryActions,
	root: string,
	sessions: readonly SessionWork[],
	outside: readonly OutsideWrite[],
	options: AgentWorkOptions,
): Promise<AgentScope> {
	const {step, agent, turn, session} = options;
	if (step !== undefined) return {kind: 'step', toolUseId: step};
	const elsewhere = outside.map(({author, changedAt}) => ({...author, time: changedAt}));
	if (agent !== undefined) {
		const agentIds = [...(await history.editingSubagents()), ...elsewhere.map(({agentId}) => agentId)];
		return {
			kind: 'agent',
			agentId: completeId(
				agent,
				agentIds.filter(id => id !== null),
			),
		};
	}
	const sessionId = await chosenSession(root, [...sessions, ...elsewhere], session);
	return turn ? history.latestTurn(sessionId) : {kind: 'session', sessionId};
}

/** The work that the options name: its edits, and the lines that name what it did that is not among them. */
async function chosenWork(history: HistoryActions, root: string, options: AgentWorkOptions) {
	// Asked first in any case, since it has the instance catch up with the disk.
	const sessions = await history.editingSessions();
	const outside = await history.outsideWrites();
	const scope = await scopeOf(history, root, sessions, outside, options);
	return {scope, inScope: await history.editsIn(scope), leftOut: skipLines(leftOutOf(outside, scope))};
}

/** For `diff`, which shows likely edits too unless told not to. */
export async function editsToShow(
	history: HistoryActions,
	root: string,
	options: AgentWorkOptions,
): Promise<Edit[]> {
	const {scope, inScope: edits, leftOut} = await chosenWork(history, root, options);
	for (const line of leftOut) inform(line);
	// A turn without edits is an empty patch, while an id without any is more likely mistyped.
	if (edits.length + leftOut.length === 0 && scope.kind !== 'turn')
		throw new UserError({cause: `${SCOPE_NAMES[scope.kind]} has no edits in the history.`, nextStep: NEXT_STEP}, 1);
	return edits.filter(edit => !(options.exactOnly && isLikely(edit)));
}

/** For `undo`. `isWanted` narrows it to some files. */
export async function agentWork(
	history: HistoryActions,
	root: string,
	options: AgentWorkOptions,
	isWanted: (edit: Edit) => boolean,
): Promise<{edits: Edit[]; scope: AgentScope}> {
	const {scope, inScope, leftOut} = await chosenWork(history, root, options);
	const own = inScope.filter(edit => !edit.undone && !(options.exactOnly && isLikely(edit)));
	// A busy file changes during every call, so its timing says nothing, and is no reason to ask.
	const busy = new Set(options.includeLikely ? [] : await history.busyFiles());
	const isNoise = (edit: Edit) => isLikely(edit) && busy.has(edit.path);
	const noisy = [...new Set(own.filter(isNoise).map(edit => edit.path))];
	for (const line of skipLines(noisy.map(path => ({path, reason: 'busy'})))) inform(line);
	const edits = own.filter(edit => !isNoise(edit));
	if (edits.length === 0) {
		const name = SCOPE_NAMES[scope.kind];
		const size = await history.logSize();
		const hasDropped = size.edits < size.latestId && inScope.length === 0;
		const cause = hasDropped
			? `${name} has no edits in the history. If it made any, they have been dropped.`
			: `${name} has no ${options.exactOnly ? 'exact ' : ''}edits left to undo.`;
		throw new UserError({cause: [cause, ...leftOut].join('\n'), nextStep: NEXT_STEP}, 1);
	}
	const likely = edits.filter(edit => isLikely(edit) && isWanted(edit));
	if (likely.length > 0 && !options.includeLikely) {
		const names = await history.agentNames(sessionIdsOf(likely));
		const heading = `Only the timing ties ${count(likely.length, 'edit')} to the agent; someone else may have saved meanwhile:`;
		const lines = likely.map(edit => `  ${editLine(edit, `${age(edit.time)} ago`, names)}`);
		const nextStep = 'Add --include-likely to undo them too, or --exact-only to keep them.';
		throw new UserError({cause: [heading, ...lines].join('\n'), nextStep}, 1);
	}
	return {edits, scope};
}

export const noSuchEdit = (id: number): UserError =>
	new UserError({cause: `There is no edit #${id}.`, nextStep: '"sidelight log" lists the edits that are kept.'});

export async function burstOf(history: HistoryActions, id: number): Promise<Edit[]> {
	const edits = await history.burstOf(id);
	if (edits.length === 0) throw noSuchEdit(id);
	return edits;
}
