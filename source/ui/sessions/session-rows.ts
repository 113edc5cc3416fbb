/** The rows of the session list: each session, with its subagents as a tree under it. */
import {basename} from 'node:path';
import type {AgentScope} from '../../model/scope.js';
import {age, count} from '../../system/words.js';
import type {SessionEntry} from '../../agents/claude-code/transcripts/sessions/entries.js';
import {isActive, sessionIdOf} from '../../agents/claude-code/transcripts/sessions/layout.js';
import {type AgentNode, agentName, type Outline} from '../../agents/claude-code/transcripts/sessions/outline.js';
import type {KeyedRow} from '../hooks/use-cursor.js';
import {clip, spread} from '../text/fit.js';
import {dim, joinLines, type Line, plain, textOf} from '../text/line.js';
import {SESSION_SIGNS, SIGNS, stateOf} from './agent-state.js';
import {shortModel, shortTokens} from './figures.js';
import type {WorkLinks} from './links.js';

const DEEPEST_DRAWN = 8;

export interface SessionRow extends KeyedRow {
	entry: SessionEntry;
	outline: Outline | undefined;
	agent?: AgentNode;
	/** Whether its session's subagents are listed. */
	isOpen: boolean;
	/** What stands before the row's sign: a fold mark, or the tree's branches. */
	lead: string;
}

export const rowKey = (path: string, agentId: string | null): string => `${path}\0${agentId ?? ''}`;

export const titleOf = (entry: SessionEntry, outline: Outline | undefined): string =>
	(entry.hasMessages && outline?.title) || entry.title;

export const isAtWork = (entry: SessionEntry, outline: Outline | undefined): boolean =>
	isActive(entry.writtenAt) || (outline?.agents.some(agent => isActive(agent.writtenAt)) ?? false);

export const agentTitle = (agent: AgentNode): string =>
	agent.agentType && agent.agentType !== 'general-purpose'
		? `${agent.agentType}: ${agentName(agent)}`
		: agentName(agent);

export function scopeOf(sessionPath: string, agentId: string | null | undefined): AgentScope {
	const sessionId = sessionIdOf(sessionPath);
	return agentId ? {kind: 'agent', sessionId, agentId} : {kind: 'session', sessionId};
}

export const scopeOfRow = ({entry, agent}: SessionRow): AgentScope => scopeOf(entry.path, agent?.agentId);

/** Goes from the last agent to the first, since a branch depends on whether a sibling follows. */
function branchesOf(agents: readonly AgentNode[]): string[] {
	const goesOn: boolean[] = [];
	const branches = agents.toReversed().map(agent => {
		const depth = Math.min(agent.depth, DEEPEST_DRAWN);
		const outer = Array.from({length: depth - 1}, (_, level) => (goesOn[level] ? '│ ' : '  '));
		const branch = `  ${outer.join('')}${goesOn[depth - 1] ? '├' : '└'}`;
		goesOn.length = depth;
		goesOn[depth - 1] = true;
		return branch;
	});
	return branches.reverse();
}

export function rowsOfSession(entry: SessionEntry, outline: Outline | undefined, isOpen: boolean): SessionRow[] {
	const agents = outline?.agents ?? [];
	const foldMark = isOpen ? '▾' : '▸';
	const lead = agents.length > 0 ? foldMark : ' ';
	const session = {key: rowKey(entry.path, null), arrival: entry.updated, entry, outline, isOpen, lead};
	if (!isOpen || agents.length === 0) return [session];
	const leads = branchesOf(agents);
	const agentRows = agents.map((agent, index) => {
		return {key: rowKey(agent.path, agent.agentId), entry, outline, agent, isOpen, lead: leads[index] ?? ''};
	});
	return [session, ...agentRows];
}

const short = (text: string | undefined, width: number): string => textOf(clip([plain(text ?? '')], width));

/** A narrow list keeps the last facts and drops the first. */
function facts({entry, outline, agent}: SessionRow, width: number, showsProject: boolean): string[] {
	const steps = agent ?? (entry.hasMessages ? outline : undefined);
	const stepCount =
		width >= 56 || agent ? (steps ? count(steps.steps, 'step') : '').padStart(width >= 56 ? 9 : 0) : '';
	if (agent) return width >= 56 ? [shortTokens(agent.tokens), stepCount, '     '] : [stepCount];
	return [
		showsProject && width >= 44 ? short(basename(entry.cwd.replaceAll('\\', '/')), 16) : '',
		width >= (showsProject ? 96 : 72) ? short(entry.branch, 14) : '',
		width >= (showsProject ? 84 : 72) ? short(shortModel(entry.model ?? ''), 14) : '',
		stepCount,
		age(entry.updated).padStart(width >= 56 ? 5 : 0),
	];
}

export function sessionLine(row: SessionRow, width: number, links: WorkLinks, showsProject: boolean): Line {
	const {entry, outline, agent, lead} = row;
	const state = agent ? undefined : links.stateOf(entry.id);
	const sessionSign = SESSION_SIGNS[state ?? (isAtWork(entry, outline) ? 'working' : 'ended')];
	const stateWord = state ? [state === 'waiting' ? {...sessionSign, text: state} : dim(state)] : [];
	const sign = agent ? SIGNS[stateOf(agent)] : entry.error ? SIGNS.failed : sessionSign;
	const name = agent ? plain(agentTitle(agent)) : {text: titleOf(entry, outline), dim: !entry.hasMessages};
	const right = facts(row, width, showsProject).filter(Boolean).join('  ');
	return spread(
		[dim(`${lead} `), sign, plain(' '), name],
		joinLines([links.mark(scopeOfRow(row)), stateWord, [dim(right)]], plain(' ')),
		width,
	);
}
