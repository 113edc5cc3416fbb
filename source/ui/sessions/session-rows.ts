/** The rows of the session list: each session, with its subagents as a tree under it. */
import {basename} from 'node:path';
import type {SessionState} from '../../model/repository.js';
import type {AgentScope} from '../../model/scope.js';
import {isAtWork, keyOfRef, type SessionEntry, type SessionOutline, type Subagent} from '../../model/sessions.js';
import {subagentName} from '../../model/words/sessions.js';
import {age, count} from '../../system/words.js';
import type {KeyedRow} from '../hooks/use-cursor.js';
import {clip, spread} from '../text/fit.js';
import {dim, joinLines, type Line, plain, type Span, textOf} from '../text/line.js';
import {SESSION_SIGNS, SIGNS, subagentState} from './agent-state.js';
import {shortTokens} from './figures.js';
import type {WorkLinks} from './links.js';

const DEEPEST_DRAWN = 8;
/** From this width on, the facts stand in columns. */
const COLUMNS_WIDTH = 56;
const CLIENT_WIDTH = 8;

export interface SessionRow extends KeyedRow {
	entry: SessionEntry;
	outline: SessionOutline | undefined;
	agent?: Subagent;
	/** Whether its session's subagents are listed. */
	isOpen: boolean;
	/** What stands before the row's sign: a fold mark, or the tree's branches. */
	lead: string;
}

export const titleOf = (entry: SessionEntry, outline: SessionOutline | undefined): string =>
	(entry.hasMessages && outline?.title) || entry.title;

export const agentTitle = (agent: Subagent): string =>
	agent.agentType && !agent.hasDefaultType ? `${agent.agentType}: ${subagentName(agent)}` : subagentName(agent);

export function scopeOf(sessionId: string, agentId: string | null | undefined): AgentScope {
	return agentId ? {kind: 'agent', sessionId, agentId} : {kind: 'session', sessionId};
}

export const scopeOfRow = ({entry, agent}: SessionRow): AgentScope => scopeOf(entry.sessionId, agent?.agentId);

/** Goes from the last agent to the first, since a branch depends on whether a sibling follows. */
function branchesOf(agents: readonly Subagent[]): string[] {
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

export function rowsOfSession(
	entry: SessionEntry,
	outline: SessionOutline | undefined,
	isOpen: boolean,
): SessionRow[] {
	const agents = outline?.agents ?? [];
	const foldMark = isOpen ? '▾' : '▸';
	const lead = agents.length > 0 ? foldMark : ' ';
	const session = {key: keyOfRef(entry), arrival: entry.updated, entry, outline, isOpen, lead};
	if (!isOpen || agents.length === 0) return [session];
	const leads = branchesOf(agents);
	const agentRows = agents.map((agent, index) => {
		return {key: keyOfRef(agent), entry, outline, agent, isOpen, lead: leads[index] ?? ''};
	});
	return [session, ...agentRows];
}

const short = (text: string | undefined, width: number): string => textOf(clip([plain(text ?? '')], width));

/** A narrow list keeps the last facts and drops the first. */
function facts({entry, outline, agent}: SessionRow, width: number, showsProject: boolean): string[] {
	const hasColumns = width >= COLUMNS_WIDTH;
	const counted = agent ?? (entry.hasMessages ? outline : undefined);
	const steps = counted ? count(counted.steps, 'step') : '';
	if (agent) return hasColumns ? [shortTokens(agent.tokens), steps.padStart(9), '     '] : [steps];
	return [
		showsProject && width >= 44 ? short(basename(entry.cwd.replaceAll('\\', '/')), 16) : '',
		width >= (showsProject ? 106 : 72) ? short(entry.branch, 14) : '',
		width >= (showsProject ? 94 : 72) ? short(entry.shortModel ?? entry.model, 14) : '',
		hasColumns ? entry.client.padStart(CLIENT_WIDTH) : entry.client,
		hasColumns ? steps.padStart(9) : '',
		age(entry.updated).padStart(hasColumns ? 5 : 0),
	];
}

function signOf({entry, outline, agent}: SessionRow, state: SessionState | undefined): Span {
	if (agent) return SIGNS[subagentState(agent)];
	if (entry.error) return SIGNS.failed;
	return SESSION_SIGNS[state ?? (isAtWork(entry, outline?.agents) ? 'working' : 'ended')];
}

export function sessionLine(row: SessionRow, width: number, links: WorkLinks, showsProject: boolean): Line {
	const {entry, outline, agent, lead} = row;
	const state = agent ? undefined : links.stateOf(entry.sessionId);
	const stateWord = state && (state === 'waiting' ? {...SESSION_SIGNS.waiting, text: state} : dim(state));
	const name = agent ? plain(agentTitle(agent)) : {text: titleOf(entry, outline), dim: !entry.hasMessages};
	const right = facts(row, width, showsProject).filter(Boolean).join('  ');
	return spread(
		[dim(`${lead} `), signOf(row, state), plain(' '), name],
		joinLines([links.mark(scopeOfRow(row)), stateWord ? [stateWord] : [], [dim(right)]], plain(' ')),
		width,
	);
}
