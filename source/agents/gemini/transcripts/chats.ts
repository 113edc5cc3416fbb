/** The files of chats: appended lines, or from older clients one JSON document that is written anew at each change. */
import {createHash} from 'node:crypto';
import {readFileSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {groupBy} from '../../../system/collections.js';
import {UserError, unlessSystemError} from '../../../system/errors.js';
import {asFields, asList, asText, type Fields, parseFields} from '../../../system/fields.js';
import {readBytes} from '../../../system/open-file.js';
import {changeKeyOf, statOf} from '../../../system/stats.js';
import {firstRecordOf} from '../../../transcripts/files/lines.js';
import {ChangingRecords} from '../../../transcripts/simple/changing-records.js';
import {JsonLines} from '../../../transcripts/simple/json-lines.js';
import type {Described, Listing} from '../../../transcripts/simple/listing.js';
import {timestampOf} from '../../../transcripts/simple/record-steps.js';
import type {StepStore} from '../../../transcripts/simple/step-store.js';
import type {FileHead} from '../../../transcripts/simple/transcript-files.js';
import {chatSteps} from './chat-steps.js';

const DOCUMENT_HEAD_BYTES = 1024;

export const isDocument = (path: string): boolean => path.endsWith('.json');

function headerOf(path: string): Fields | undefined {
	if (!isDocument(path)) return firstRecordOf(path);
	const text = readBytes(path, 0, DOCUMENT_HEAD_BYTES).toString();
	return parseFields(text.replace(/,\s*"messages"\s*:.*/s, '}'));
}

/** Older clients record only a hash of the folder, which tells whether it is `root`. */
export function chatHeadOf(path: string, root: string): FileHead | undefined {
	const {sessionId: id, projectHash, kind} = headerOf(path) ?? {};
	if (typeof id !== 'string' || typeof projectHash !== 'string') return undefined;
	const folder = dirname(path);
	const isSubagent = kind === 'subagent' && basename(dirname(folder)) === 'chats';
	const marker = join(folder, isSubagent ? '../..' : '..', '.project_root');
	const isOfRoot = projectHash === createHash('sha256').update(root).digest('hex');
	const cwd = isOfRoot ? root : (unlessSystemError(() => readFileSync(marker, 'utf8').trim()) ?? '');
	if (!isSubagent) return {sessionId: id, cwd};
	return {sessionId: basename(folder), cwd, agent: {agentId: basename(path).replace(/\.jsonl?$/, '')}};
}

/** A resume can leave a stub with the same id, and an upgrade the document that it has turned into lines. */
export function withoutStubs(files: readonly Listing[]): Listing[] {
	const copies = groupBy(files, ({sessionId, agent}) => `${sessionId}/${agent?.agentId}`);
	const fullestFirst = (a: Listing, b: Listing) =>
		Number(isDocument(a.path)) - Number(isDocument(b.path)) || (b.bytes ?? 0) - (a.bytes ?? 0);
	return [...copies.values()].map(own => own.sort(fullestFirst)[0] as Listing);
}

const readDocument = (path: string): Fields | undefined => parseFields(readFileSync(path, 'utf8'));

export function describeDocument({path}: Listing): Described {
	const document = readDocument(path);
	if (!document) return {};
	const messages = asList(document.messages).map(asFields);
	const first = messages.find(message => chatSteps(message).steps[0]?.step.kind === 'prompt');
	const step = first && chatSteps(first).steps[0]?.step;
	return {
		title: asText(document.summary) ?? (step?.kind === 'prompt' ? step.text : undefined),
		model: asText(messages.findLast(({model}) => model)?.model),
		updated: timestampOf(document.lastUpdated) || undefined,
		hasMessages: first !== undefined,
	};
}

export function chatStore(path: string): StepStore {
	if (!isDocument(path)) return new JsonLines(path, chatSteps);
	let messages: unknown[] = [];
	let readAt = '';
	function changes(mustGiveAll: boolean) {
		const changeKey = changeKeyOf(statOf(path));
		if (changeKey === readAt && !mustGiveAll) return {numbers: [], isAll: false};
		const document = readDocument(path);
		if (!document)
			throw new UserError({cause: `${path} is not whole.`, nextStep: 'Wait until it has been written.'});
		readAt = changeKey;
		messages = asList(document.messages);
		return {numbers: messages.map((_, at) => at + 1), isAll: true};
	}
	return new ChangingRecords(path, {changes, load: number => messages[number - 1]}, chatSteps);
}
