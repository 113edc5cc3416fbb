import {claudeDir} from '../base/places.js';
import {codeOf, TroubleError} from '../base/trouble.js';
import {count, someOf} from '../base/words.js';
import {IndexCache} from '../transcripts/indexing/index-cache.js';
import {unreadable} from '../transcripts/indexing/transcript.js';
import {ClaudeHome} from '../transcripts/sessions/claude-home.js';
import {sessionIdOf} from '../transcripts/sessions/layout.js';
import {locate, type TranscriptRef} from '../transcripts/sessions/locate.js';
import {outlineOf} from '../transcripts/sessions/outline.js';
import {inform} from './output.js';
import {exportJson} from './transcripts/export-json.js';
import {exportMarkdown} from './transcripts/export-markdown.js';
import {StreamedOutput} from './transcripts/streamed-output.js';

async function findAgent(
	home: ClaudeHome,
	indexes: IndexCache,
	sessionPath: string,
	id: string,
): Promise<TranscriptRef> {
	const sidecar = (await home.agentsOf(sessionPath)).find(each =>
		[each.agentId, `agent-${each.agentId}`].includes(id),
	);
	if (sidecar) return {sessionPath, path: sidecar.jsonlPath, agentId: sidecar.agentId};
	const {agents} = await outlineOf(home, indexes, sessionPath);
	const matches = agents.filter(agent => id && agent.agentId.startsWith(id));
	const found = matches.length === 1 ? matches[0] : matches.find(agent => agent.agentId === id);
	if (found) return found;
	const ids = someOf(agents.map(agent => agent.agentId));
	throw new TroubleError({
		cause: `Session ${sessionIdOf(sessionPath)} has no subagent ${id}.`,
		nextStep: ids ? `Its subagents are ${ids}.` : 'It has none at all, so leave out --agent.',
	});
}

export async function run(target: string, options: {agent?: string; format: 'json' | 'markdown'}): Promise<number> {
	const home = new ClaudeHome(claudeDir());
	const named = await locate(home, target);
	const indexes = new IndexCache(path => path === named.path);
	const ref =
		options.agent === undefined ? named : await findAgent(home, indexes, named.sessionPath, options.agent);
	const output = new StreamedOutput();
	const written =
		options.format === 'json' ? exportJson(ref, indexes, output) : exportMarkdown(ref, home, indexes, output);
	const {unreadLines, hasReadAny} = await written.catch(error => {
		throw codeOf(error) ? new TroubleError(unreadable(ref.path, error)) : error;
	});
	await output.flush();
	if (unreadLines === 0) return 0;
	if (!hasReadAny) {
		throw new TroubleError({
			cause: `No line of ${ref.path} could be read.`,
			nextStep:
				'Name a Claude Code transcript: UTF-8 text with one JSON object of up to 64 MB on each LF or CRLF line.',
		});
	}
	inform(
		`Left out ${count(unreadLines, 'line')} that ${unreadLines === 1 ? 'is' : 'are'} malformed or over 64 MB.`,
	);
	return 0;
}
