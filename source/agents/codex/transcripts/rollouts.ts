/** Which rollout files make up which session. */
import {basename} from 'node:path';
import {groupBy} from '../../../system/collections.js';
import {unlessSystemError} from '../../../system/errors.js';
import {asCount, asFields, asText, type Fields, parseFields} from '../../../system/fields.js';
import {readBytes} from '../../../system/open-file.js';
import {firstRecordOf} from '../../../transcripts/files/lines.js';
import {JsonLines} from '../../../transcripts/simple/json-lines.js';
import type {Listing} from '../../../transcripts/simple/listing.js';
import type {TranscriptPart} from '../../../transcripts/simple/step-store.js';
import type {FileHead} from '../../../transcripts/simple/transcript-files.js';
import {rolloutSteps} from './rollout-steps.js';

const SHORT_HEAD_BYTES = 2048;
const OLDEST_HEAD_BYTES = 64 * 1024;

/** The first line is mostly the model's instructions, and all that a listing needs comes before them. */
function shortFirstLine(path: string): Fields | undefined {
	const text = readBytes(path, 0, SHORT_HEAD_BYTES).toString();
	const cut = text.indexOf(',"base_instructions":');
	const short = cut > 0 ? parseFields(`${text.slice(0, cut)}}}`) : undefined;
	return asFields(short?.payload).cwd ? short : undefined;
}

/** The oldest rollouts name their folder only in a message to the model. */
function oldestHeadOf(path: string, first: Fields): FileHead | undefined {
	const sessionId = asText(first.id);
	if (!sessionId || first.type !== undefined || !('instructions' in first)) return undefined;
	const text = readBytes(path, 0, OLDEST_HEAD_BYTES).toString();
	const [, tagged, plain] = /<cwd>([^<]*)<\/cwd>|Current working directory: ([^\\"]*)/.exec(text) ?? [];
	return {sessionId, cwd: tagged ?? plain ?? ''};
}

export function rolloutHeadOf(path: string): FileHead | undefined {
	const first = shortFirstLine(path) ?? firstRecordOf(path) ?? {};
	if (first.type !== 'session_meta') return oldestHeadOf(path, first);
	const meta = asFields(first.payload);
	const id = asText(meta.id) ?? asText(meta.session_id) ?? basename(path, '.jsonl');
	const cwd = asText(meta.cwd) ?? '';
	const spawn = asFields(asFields(asFields(meta.source).subagent).thread_spawn);
	const parentId = asText(meta.parent_thread_id) ?? asText(spawn.parent_thread_id);
	if (!parentId) return {sessionId: id, cwd};
	const title =
		asText(meta.agent_path ?? spawn.agent_path)
			?.split('/')
			.at(-1) ?? asText(meta.agent_nickname ?? spawn.agent_nickname);
	const agent = {agentId: id, parentAgentId: parentId, agentType: asText(meta.agent_role ?? spawn.agent_role)};
	return {sessionId: parentId, cwd, title, agent};
}

/** Puts each subagent under the session at the top of its parents, and joins the files that rewinds have begun. */
export function rolloutListings(files: readonly Listing[]): Listing[] {
	const threads = groupBy(files, ({agent, sessionId}) => agent?.agentId ?? sessionId);
	function rootOf(id: string): string {
		const passed = new Set<string>();
		let root = id;
		while (threads.get(root)?.[0]?.agent && !passed.has(root)) {
			passed.add(root);
			root = threads.get(root)?.[0]?.sessionId ?? root;
		}
		return root;
	}
	return [...threads.values()].map(own => {
		// A file's name has the local time, which can go back. The ids after it rise with the true time.
		if (own.length > 1) own.sort((a, b) => (lastIdIn(a.path) < lastIdIn(b.path) ? -1 : 1));
		let listing = own.at(-1) as Listing;
		if (own.length > 1) listing = {...listing, earlierPaths: own.slice(0, -1).map(({path}) => path)};
		if (!listing.agent) return listing;
		const sessionId = rootOf(listing.sessionId);
		const parentAgentId = listing.sessionId === sessionId ? null : listing.sessionId;
		return {...listing, sessionId, agent: {...listing.agent, parentAgentId}};
	});
}

const lastIdIn = (path: string): string => basename(path, '.jsonl').slice(-36);

/** Each file says how much of which earlier one it keeps. All the rest has been rewound. */
export function rolloutParts({path, earlierPaths = []}: Listing): TranscriptPart[] {
	const parts: TranscriptPart[] = [];
	let kept: {id: unknown; bytes?: number} = {id: lastIdIn(path)};
	for (const file of [...earlierPaths, path].reverse()) {
		const meta = asFields(unlessSystemError(() => firstRecordOf(file))?.payload);
		const isKept = kept.id === lastIdIn(file);
		const store = new JsonLines(file, rolloutSteps(asCount(meta.subagent_history_start_ordinal)));
		parts.unshift({store, abandonedFrom: isKept ? kept.bytes : 0});
		const base = asFields(meta.history_base);
		if (isKept) kept = {id: base.thread_id, bytes: asCount(base.end_byte_offset)};
	}
	return parts;
}
