import {printableLine} from '../system/printable.js';
import {age} from '../system/words.js';
import {IndexCache} from '../agents/claude-code/transcripts/indexing/index-cache.js';
import type {SessionEntry} from '../agents/claude-code/transcripts/sessions/entries.js';
import {isActive} from '../agents/claude-code/transcripts/sessions/layout.js';
import {needsScan} from '../agents/claude-code/transcripts/sessions/needs-scan.js';
import {type AgentNode, agentName, outlineOf} from '../agents/claude-code/transcripts/sessions/outline.js';
import {oneLine} from '../model/words/steps.js';
import {toJson} from './output.js';
import {projectSessions, type SessionOptions} from './transcripts/project-sessions.js';
import {flushOutput, writeOutput} from './transcripts/streamed-output.js';

const isWorking = (entry: SessionEntry, agents: AgentNode[]): boolean =>
	[entry, ...agents].some(each => isActive(each.writtenAt));

const asJson = (entry: SessionEntry, agents: AgentNode[]) => ({
	id: entry.id,
	path: entry.path,
	cwd: entry.cwd,
	title: entry.title,
	updated: new Date(entry.updated).toISOString(),
	branch: entry.branch ?? null,
	model: entry.model ?? null,
	active: isWorking(entry, agents),
	agents: agents.map(({agentId, parentAgentId, agentType, description, toolUseId, path}) => ({
		agentId,
		parentAgentId,
		agentType,
		description,
		toolUseId,
		path,
	})),
});

function asText(entry: SessionEntry, agents: AgentNode[], showsFolder: boolean): string {
	const when = isWorking(entry, agents) ? 'active' : `${age(entry.updated)} ago`;
	const lines = [
		oneLine(entry.title, 100),
		`  ${[entry.id, when, entry.branch, entry.model, showsFolder && entry.cwd].filter(Boolean).join('  ')}`,
		...agents.map(agent => {
			const name = [agent.agentType, oneLine(agentName(agent), 70)].filter(Boolean).join(': ');
			return `${'  '.repeat(agent.depth)}└ ${agent.agentId}  ${name}`;
		}),
	];
	return lines.map(line => `${printableLine(line)}\n`).join('');
}

export async function run(options: SessionOptions): Promise<void> {
	const {home, entries} = await projectSessions(options);
	if (options.json) await writeOutput('[');
	for (const [index, listed] of entries.filter(entry => entry.hasMessages).entries()) {
		const isWorthAScan = await needsScan(home, listed);
		const outline = isWorthAScan ? await outlineOf(home, new IndexCache(), listed.path) : undefined;
		const entry = {...listed, title: outline?.title ?? listed.title};
		const agents = outline?.agents ?? [];
		if (index > 0) await writeOutput(options.json ? ',' : '\n');
		await writeOutput(options.json ? toJson(asJson(entry, agents)) : asText(entry, agents, options.all === true));
	}
	if (options.json) await writeOutput(']\n');
	await flushOutput();
}
