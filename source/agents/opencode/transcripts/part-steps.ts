/** The steps of a message or a part. Each has its row's id as its key, since rows are changed in place. */
import {notice, type Step} from '../../../model/steps.js';
import {asCount, asFields, asText, type Fields} from '../../../system/fields.js';
import type {RecordSteps} from '../../../transcripts/simple/record-steps.js';
import {isOwnPrompt} from '../../own-prompts.js';
import {toolPartSteps} from './calls.js';

function textStep({text: written, synthetic}: Fields, {role, isSummary}: Fields): Step | undefined {
	const text = asText(written) ?? '';
	if (!text.trim()) return undefined;
	if (role !== 'user') return isSummary ? notice('summary', 'Summary', text) : {kind: 'reply', text};
	if (isOwnPrompt(text) || text.startsWith('<new-diagnostics>')) return notice('hook', 'Hook', text);
	return synthetic === true ? notice('aside', 'Context', text) : {kind: 'prompt', text};
}

function stepOf(part: Fields, record: Fields): Step | undefined {
	const text = asText(part.text)?.trim();
	if (part.type === 'text') return textStep(part, record);
	if (part.type === 'reasoning') return text ? {kind: 'thinking', text} : undefined;
	if (part.type === 'subtask') return {kind: 'prompt', origin: 'command', text: asText(part.prompt) ?? ''};
	return part.type === 'compaction' ? notice('compaction', 'Compacted') : undefined;
}

function failureOf({name, data}: Fields): Step {
	if (name === 'MessageAbortedError') return notice('interruption', 'Interrupted');
	return notice('failure', asText(name) ?? 'Error', asText(asFields(data).message));
}

function tokensIn({input, output, reasoning, cache}: Fields) {
	const {read, write} = asFields(cache);
	const written = asCount(output) + asCount(reasoning);
	return {input: asCount(input), output: written, cacheRead: asCount(read), cacheWrite: asCount(write)};
}

export const modelOfMessage = ({modelID, model}: Fields): string | undefined =>
	asText(modelID) ?? asText(asFields(model).modelID);

function foundIn(record: Fields, id: string): Omit<RecordSteps, 'time'> {
	if (record.message) {
		const message = asFields(record.message);
		const own = {step: notice('aside', 'message'), key: id};
		const failure = message.error ? [{step: failureOf(asFields(message.error)), key: `${id} error`}] : [];
		return {steps: [own, ...failure], facts: {model: modelOfMessage(message)}};
	}
	const part = asFields(record.part);
	if (part.type === 'tool') return toolPartSteps(part, id);
	const step = stepOf(part, record) ?? notice('aside', asText(part.type) ?? 'Bookkeeping');
	const usage = part.type === 'step-finish' ? {id, tokens: tokensIn(asFields(part.tokens))} : undefined;
	return {steps: [{step, key: id}], usage};
}

export function partSteps(record: Fields): RecordSteps {
	const found = {...foundIn(record, String(record.id)), time: asCount(record.created)};
	return record.isReverted ? {...found, amend: rows => rows.abandonFrom(rows.firstOfRecord)} : found;
}
