/** The detail of a session or a subagent in the list. */
import type {ReactElement} from 'react';
import {isAtWork} from '../../model/sessions.js';
import {describeTokens, subagentName} from '../../model/words/sessions.js';
import {oneLine} from '../../model/words/steps.js';
import {age, byteSize, count} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useClock} from '../hooks/use-clock.js';
import {dim, type Line, paragraphs, plain} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import {subagentState} from './agent-state.js';
import {dateAndTime, describeCounts} from './figures.js';
import {useWorkLines} from './links.js';
import {type SessionRow, scopeOfRow, titleOf} from './session-rows.js';
import {useSessions} from './sessions-state.js';

const NAME_WIDTH = 9;

type Facts = Record<string, string | false | null | undefined>;

function sessionFacts({entry, outline}: SessionRow): Facts {
	const agents = outline?.agents.length ? `, ${count(outline.agents.length, 'subagent')}` : '';
	const when = `${age(entry.updated)} ago, ${dateAndTime(entry.updated)}`;
	const size = entry.bytes === undefined ? '' : ` (${byteSize(entry.bytes)})`;
	return {
		Updated: isAtWork(entry, outline?.agents) ? `${when}, active` : when,
		Branch: entry.branch,
		Model: entry.model,
		Steps: outline ? `${outline.steps.toLocaleString('en-US')}${agents}` : 'counting…',
		Lines: outline && describeCounts(outline.counts, true),
		Tokens: outline && entry.hasMessages && describeTokens(outline.tokens),
		Folder: entry.cwd,
		Id: entry.sessionId,
		File: entry.hasMessages && entry.path + size,
	};
}

function agentFacts({agent, outline}: SessionRow): Facts {
	if (!agent) return {};
	const parent = outline?.agents.find(each => each.agentId === agent.parentAgentId);
	return {
		Type: agent.agentType,
		State: subagentState(agent),
		Parent: `${parent ? subagentName(parent) : 'the session'}${agent.toolUseId ? '' : '; no call names it'}`,
		Model: agent.model,
		Steps: agent.steps.toLocaleString('en-US'),
		Lines: agent.counts && describeCounts(agent.counts, true),
		Tokens: describeTokens(agent.tokens),
		Prompt: agent.prompt,
		Id: agent.agentId,
		File: agent.path,
	};
}

function factLines(row: SessionRow, width: number): Line[] {
	const {entry, outline, agent} = row;
	if (entry.error) return wrapText(`${entry.error.cause}\n${entry.error.nextStep}`, width);
	const rest = [plain(' '.repeat(NAME_WIDTH))];
	const title = agent ? subagentName(agent) : titleOf(entry, outline);
	const lines = wrapText(oneLine(title, width * 2 - 16), width, {bold: true});
	for (const [name, value] of Object.entries(agent ? agentFacts(row) : sessionFacts(row))) {
		if (value) lines.push(...wrapText(value, width, {}, {first: [dim(name.padEnd(NAME_WIDTH))], rest}));
	}
	return lines;
}

export function SessionDetail(): ReactElement {
	const {cursor, whyEmpty} = useSessions().list;
	const {width} = usePaneRoom();
	const row = cursor.selected;
	const work = useWorkLines(row && scopeOfRow(row), width);
	useClock(row !== undefined);
	if (!row) return <DetailPane id="no-session" title="Session" lines={whyEmpty} />;
	const lines = paragraphs(work, factLines(row, width));
	return <DetailPane id={row.key} title={row.agent ? 'Subagent' : 'Session'} lines={lines} />;
}
