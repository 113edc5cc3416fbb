import {UserError} from '../system/errors.js';
import {claudeDir} from '../system/places.js';
import {count, someOf} from '../system/words.js';
import {IndexCache} from '../agents/claude-code/transcripts/indexing/index-cache.js';
import {unreadable} from '../transcripts/indexing/indexed-file.js';
import {ClaudeHome} from '../agents/claude-code/transcripts/sessions/claude-home.js';
import {sessionIdOf} from '../agents/claude-code/transcripts/sessions/layout.js';
import {locate, sidecarRefs} from '../agents/claude-code/transcripts/sessions/locate.js';
import {outlineOf} from '../agents/claude-code/transcripts/sessions/outline.js';
import {inform} from './output.js';
import {exportJson} from './transcripts/export-json.js';
import {exportMarkdown} from './transcripts/export-markdown.js';
import {flushOutput} from './transcripts/streamed-output.js';

async function findAgent(home: ClaudeHome, indexes: IndexCache, sessionPath: string, id: string) {
	const sidecars = await sidecarRefs(home, sessionPath);
	const sidecar = sidecars.find(({agentId}) => id === agentId || id === `agent-${agentId}`);
	if (sidecar) return sidecar;
	const {agents} = await outlineOf(home, indexes, sessionPath);
	const matches = agents.filter(agent => id && agent.agentId.startsWith(id));
	const found = matches.length === 1 ? matches[0] : matches.find(agent => agent.agentId === id);
	if (found) return found;
	const ids = someOf(agents.map(agent => agent.agentId));
	const nextStep = ids ? `Its subagents are ${ids}.` : 'It has none at all, so leave out --agent.';
	throw new UserError({cause: `Session ${sessionIdOf(sessionPath)} has no subagent ${id}.`, nextStep});
}

export async function run(target: string, options: {agent?: string; format: 'json' | 'markdown'}): Promise<void> {
	const home = new ClaudeHome(claudeDir());
	const named = await locate(home, target);
	const indexes = new IndexCache(path => path === named.path);
	const ref =
		options.agent === undefined ? named : await findAgent(home, indexes, named.sessionPath, options.agent);
	const written = options.format === 'json' ? exportJson(ref, indexes) : exportMarkdown(ref, home, indexes);
	const {unreadLines, hasReadAny} = await written.catch(error => {
		throw error instanceof UserError ? error : new UserError(unreadable(ref.path, error));
	});
	await flushOutput();
	if (unreadLines === 0) return;
	if (!hasReadAny) {
		const nextStep =
			'Name a Claude Code transcript: UTF-8 text with one JSON object of up to 64 MB on each LF or CRLF line.';
		throw new UserError({cause: `No line of ${ref.path} could be read.`, nextStep});
	}
	const verb = unreadLines === 1 ? 'is' : 'are';
	inform(`Left out ${count(unreadLines, 'line')} that ${verb} malformed or over 64 MB.`);
}
