import {loadReaders} from '../agents/readers.js';
import {mainAgentOf, type TranscriptRef} from '../model/sessions.js';
import {UserError} from '../system/errors.js';
import {count, someOf} from '../system/words.js';
import {locate} from '../transcripts/locate.js';
import type {ClientReader} from '../transcripts/reader.js';
import {inform} from './output.js';
import {exportJson} from './transcripts/export-json.js';
import {exportMarkdown} from './transcripts/export-markdown.js';
import {flushOutput} from './transcripts/streamed-output.js';

/** By its id, by the start of that, or as the name of its file has it. */
async function findAgent(reader: ClientReader, session: TranscriptRef, id: string): Promise<TranscriptRef> {
	const refs = await reader.subagentRefs(session);
	const exact = refs.find(({agentId}) => id === agentId || id === `agent-${agentId}`);
	if (exact) return exact;
	const {agents} = await reader.outline(session);
	const matches = agents.filter(agent => id && agent.agentId.startsWith(id));
	const found = matches.length === 1 ? matches[0] : matches.find(agent => agent.agentId === id);
	if (found) return found;
	const ids = someOf(agents.map(agent => agent.agentId));
	const nextStep = ids ? `Its subagents are ${ids}.` : 'It has none at all, so leave out --agent.';
	throw new UserError({cause: `Session ${session.sessionId} has no subagent ${id}.`, nextStep});
}

export async function run(target: string, options: {agent?: string; format: 'json' | 'markdown'}): Promise<void> {
	// Any project's session may be named.
	const {reader, ref: named} = await locate(await loadReaders('/'), target);
	// While it is open, whatever is read of it for one purpose is kept for the next.
	reader.open(named);
	const ref = options.agent === undefined ? named : await findAgent(reader, mainAgentOf(named), options.agent);
	const {unread, hasReadAny} = await (options.format === 'json' ? exportJson : exportMarkdown)(reader, ref);
	await flushOutput();
	if (unread === 0) return;
	if (!hasReadAny) {
		const cause = `No line of ${reader.open(ref).state().path} could be read.`;
		const format = 'UTF-8 text with one JSON object of up to 64 MB on each LF or CRLF line';
		throw new UserError({cause, nextStep: `Name a transcript: ${format}.`});
	}
	const verb = unread === 1 ? 'is' : 'are';
	inform(`Left out ${count(unread, 'line')} that ${verb} malformed or over 64 MB.`);
}
