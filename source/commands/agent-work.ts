/** Turns `--step`, `--turn` and `--agent` into the edits that they stand for. */
import {claudeDir} from '../base/places.js';
import {TroubleError} from '../base/trouble.js';
import {age, count} from '../base/words.js';
import type {HistoryActions} from '../engine/api/actions.js';
import {sessionIdsOf} from '../engine/api/agent-id.js';
import {type AgentScope, editsInScope, isLikely} from '../engine/api/scope.js';
import {skipLines} from '../history/skip-words.js';
import type {Edit, UndoRequest} from '../history/types.js';
import {activeSessionIds} from '../transcripts/latest-turn.js';
import {isActive} from '../transcripts/sessions/layout.js';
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

const NEXT_STEP = '"sidelight log --json" shows who made each edit.';

/** The screen shows only the start of an id, so that is enough as long as it is unique. */
function completeId(typed: string, ids: readonly string[]): string {
	const matches = [...new Set(ids)].filter(id => id.startsWith(typed));
	if (matches.length < 2 || matches.includes(typed)) return matches.length === 1 ? (matches[0] as string) : typed;
	throw new TroubleError({
		cause: `${typed} could be any of ${matches.join(', ')}.`,
		nextStep: 'Give more of the id.',
	});
}

async function latestTurn(
	history: HistoryActions,
	root: string,
	edits: readonly Edit[],
	named?: string,
): Promise<AgentScope> {
	const lastEditAt = new Map(
		edits.flatMap(({author, time}) => (author.kind === 'agent' ? [[author.sessionId, time]] : [])),
	);
	const writing = await activeSessionIds(claudeDir(), root);
	const active = [...lastEditAt].filter(([id, time]) => writing.includes(id) || isActive(time)).map(([id]) => id);
	if (named === undefined && active.length > 1) {
		throw new TroubleError({
			cause: `Several sessions are active: ${active.join(', ')}.`,
			nextStep: 'Choose one with --session <id>.',
		});
	}
	const latest = [...lastEditAt].sort((a, b) => b[1] - a[1])[0]?.[0];
	const sessionId = named === undefined ? (active[0] ?? latest) : completeId(named, [...lastEditAt.keys()]);
	if (sessionId === undefined)
		throw new TroubleError({cause: 'No agent has made a recorded edit.', nextStep: NEXT_STEP}, 1);
	return history.latestTurn(sessionId);
}

export async function agentWorkRequest(
	history: HistoryActions,
	root: string,
	options: AgentWorkOptions,
): Promise<UndoRequest> {
	const all = await history.edits();
	const agentIds = all.flatMap(({author}) => (author.kind === 'agent' ? (author.agentId ?? []) : []));
	let scope: AgentScope;
	if (options.step !== undefined) scope = {kind: 'step', toolUseId: options.step};
	else if (options.agent !== undefined) scope = {kind: 'agent', agentId: completeId(options.agent, agentIds)};
	else scope = await latestTurn(history, root, all, options.session);

	const inScope = editsInScope(all, scope);
	const own = inScope.filter(edit => !edit.undone && !(options.exactOnly && isLikely(edit)));
	// A busy file changes during every call, so its timing says nothing, and is no reason to ask.
	const busy = new Set(options.includeLikely ? [] : await history.busyFiles());
	const isNoise = (edit: Edit) => isLikely(edit) && busy.has(edit.path);
	const noisy = [...new Set(own.filter(isNoise).map(edit => edit.path))];
	for (const line of skipLines(noisy.map(path => ({path, reason: 'busy'})))) inform(line);
	const edits = own.filter(edit => !isNoise(edit));
	if (edits.length === 0) {
		const name = {step: 'That call', agent: 'That subagent', turn: 'The latest turn', session: 'That session'}[
			scope.kind
		];
		const hasDropped = all.length < (all.at(-1)?.id ?? 0) && inScope.length === 0;
		const cause = hasDropped
			? `${name} has no edits in the history. If it made any, they have been dropped.`
			: `${name} has no ${options.exactOnly ? 'exact ' : ''}edits left to undo.`;
		throw new TroubleError({cause, nextStep: NEXT_STEP}, 1);
	}
	const likely = edits.filter(isLikely);
	if (likely.length > 0 && !options.includeLikely) {
		const names = await history.agentNames(sessionIdsOf(likely));
		const heading = `Only the timing ties ${count(likely.length, 'edit')} to the agent; someone else may have saved meanwhile:`;
		const cause = [heading, ...likely.map(edit => `  ${editLine(edit, `${age(edit.time)} ago`, names)}`)].join(
			'\n',
		);
		throw new TroubleError(
			{cause, nextStep: 'Add --include-likely to undo them too, or --exact-only to keep them.'},
			1,
		);
	}
	return {kind: 'edits', ids: edits.map(edit => edit.id), isGroup: true};
}
