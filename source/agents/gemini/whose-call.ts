/**
 * Finds a call's id and its agent, neither of which is in a payload. The client writes each call to its agent's
 * transcript before it runs the hook.
 */
import {dirname, join} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {asFields, asList, asText, type Fields} from '../../system/fields.js';
import {namesIn} from '../../system/folder-names.js';
import {readJsonFile, removeFile, writeJsonFile} from '../../system/json-file.js';
import {statOf} from '../../system/stats.js';
import {latestRecord} from '../latest-records.js';
import {sessionFile} from '../session-files.js';

/** Of a session's subagents, only those that were heard of last can be at work. */
const MOST_SUBAGENTS = 16;
const UNFINISHED = ['scheduled', 'validating', 'awaiting_approval', 'executing'];

export interface CallOwner {
	toolUseId: string;
	agentId: string | null;
}

/** Those of each agent's latest reply. */
function unfinishedCalls({transcript_path, session_id}: Fields): (CallOwner & {call: Fields})[] {
	const main = asText(transcript_path);
	if (!main) return [];
	const folder = join(dirname(main), String(session_id));
	const subagents = namesIn(folder)
		.filter(name => name.endsWith('.jsonl'))
		.map(name => ({agentId: name.slice(0, -'.jsonl'.length), path: join(folder, name)}))
		.map(agent => ({...agent, writtenAt: statOf(agent.path)?.mtimeMs ?? 0}))
		.sort((a, b) => b.writtenAt - a.writtenAt);
	return [{agentId: null, path: main}, ...subagents.slice(0, MOST_SUBAGENTS)].flatMap(({agentId, path}) => {
		const reply = latestRecord(path, '"toolCalls"', record => Array.isArray(record.toolCalls));
		const calls = asList(reply?.toolCalls).map(asFields);
		return calls
			.filter(({status}) => UNFINISHED.includes(String(status)))
			.map(call => ({toolUseId: String(call.id), agentId, call}));
	});
}

function ownerInTranscript(payload: Fields): CallOwner | undefined {
	const named = unfinishedCalls(payload).filter(({call}) => call.name === payload.tool_name);
	// Another hook, or the person, may have changed its input.
	const found = named.find(({call}) => isDeepStrictEqual(call.args, payload.tool_input));
	const owner = found ?? (named.length === 1 ? named[0] : undefined);
	return owner && {toolUseId: owner.toolUseId, agentId: owner.agentId};
}

/** Where the transcript does not have the call, its id is made up, and noted for the hook after it. */
export function ownerOf(payload: Fields, at: number): CallOwner {
	const {session_id, tool_name, tool_input, hook_event_name} = payload;
	const note = sessionFile(JSON.stringify([session_id, tool_name, tool_input]), 'call');
	const isAfter = hook_event_name === 'AfterTool';
	const noted = isAfter ? asText(readJsonFile(note)?.toolUseId) : undefined;
	if (noted) removeFile(note);
	const found = noted ? undefined : ownerInTranscript(payload);
	if (found) return found;
	const toolUseId = noted ?? `call_${at}_${process.pid}`;
	if (!isAfter) writeJsonFile(note, {toolUseId});
	return {toolUseId, agentId: null};
}
