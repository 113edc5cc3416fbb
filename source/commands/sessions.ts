import {sessionState} from '../daemon/agent-records.js';
import {isAtWork, type SessionEntry, type Subagent} from '../model/sessions.js';
import {subagentName} from '../model/words/sessions.js';
import {oneLine} from '../model/words/steps.js';
import {printableLine} from '../system/printable.js';
import {age} from '../system/words.js';
import {toJson} from './output.js';
import {projectSessions, type SessionOptions} from './transcripts/project-sessions.js';
import {flushOutput, writeOutput} from './transcripts/streamed-output.js';

/** Hooks know better than a transcript's age, and are what `status` goes by. */
function activityOf(entry: SessionEntry, agents: Subagent[]) {
	const state = sessionState(entry.sessionId) ?? null;
	return {state, active: state ? state === 'working' || state === 'waiting' : isAtWork(entry, agents)};
}

const asJson = (entry: SessionEntry, agents: Subagent[]) => ({
	id: entry.sessionId,
	client: entry.client,
	path: entry.path,
	cwd: entry.cwd,
	title: entry.title,
	updated: new Date(entry.updated).toISOString(),
	branch: entry.branch ?? null,
	model: entry.model ?? null,
	...activityOf(entry, agents),
	agents: agents.map(({agentId, parentAgentId, agentType, description, toolUseId, path}) => ({
		agentId,
		parentAgentId,
		agentType,
		description,
		toolUseId,
		path,
	})),
});

function asText(entry: SessionEntry, agents: Subagent[], showsFolder: boolean): string {
	const {state, active} = activityOf(entry, agents);
	const when = active ? (state ?? 'active') : [state, `${age(entry.updated)} ago`].filter(Boolean).join(' ');
	const lines = [
		oneLine(entry.title, 100),
		`  ${[entry.sessionId, entry.client, when, entry.branch, entry.model, showsFolder && entry.cwd].filter(Boolean).join('  ')}`,
		...agents.map(agent => {
			const name = [agent.agentType, oneLine(subagentName(agent), 70)].filter(Boolean).join(': ');
			return `${'  '.repeat(agent.depth)}└ ${agent.agentId}  ${name}`;
		}),
	];
	return lines.map(line => `${printableLine(line)}\n`).join('');
}

export async function run(options: SessionOptions): Promise<void> {
	const sessions = await projectSessions(options);
	if (options.json) await writeOutput('[');
	for (const [index, {reader, entry: listed}] of sessions.filter(({entry}) => entry.hasMessages).entries()) {
		const {title, agents} = await reader.overview(listed);
		const entry = {...listed, title};
		if (index > 0) await writeOutput(options.json ? ',' : '\n');
		await writeOutput(options.json ? toJson(asJson(entry, agents)) : asText(entry, agents, options.all === true));
	}
	if (options.json) await writeOutput(']\n');
	await flushOutput();
}
