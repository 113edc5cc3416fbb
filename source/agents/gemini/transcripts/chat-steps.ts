/** The steps of a chat's line. A message is written again, whole, each time that it changes. */
import {notice, type Step} from '../../../model/steps.js';
import {asCount, asFields, asList, asText, type Fields} from '../../../system/fields.js';
import {
	type EarlierRows,
	type RecordedStep,
	type RecordSteps,
	timestampOf,
} from '../../../transcripts/simple/record-steps.js';
import {isOwnPrompt} from '../../own-prompts.js';
import {subagentCallsIn, toolCallSteps, withoutHookContext} from './calls.js';

const CLIENT_CONTEXT = /^(<session_context>|This is the Gemini CLI\.|System: )/;

function textOfParts(content: unknown): string {
	const parts = Array.isArray(content) ? content : [content];
	const texts = parts.map(
		part => asText(part) ?? (asFields(part).thought ? undefined : asText(asFields(part).text)),
	);
	return texts.filter(Boolean).join('\n');
}

function userSteps({content, displayContent}: Fields): Step[] {
	const {text, context} = withoutHookContext(textOfParts(content));
	const hook = context ? [notice('hook', 'Hook', context)] : [];
	const isResult = asList(content).some(part => asFields(part).functionResponse);
	if (isResult) return [];
	if (!text.trim() || CLIENT_CONTEXT.test(text)) return hook;
	if (isOwnPrompt(text)) return [notice('hook', 'Hook AfterAgent', text), ...hook];
	if (text.includes('</state_snapshot>')) return [notice('summary', 'Summary', text)];
	return [{kind: 'prompt', text: textOfParts(displayContent) || text}, ...hook];
}

/** At a compaction the client copies the replies that it keeps, in the form that the model gets. */
const isCopy = ({type, content, model, toolCalls, thoughts}: Fields): boolean =>
	type === 'gemini' && Array.isArray(content) && !model && !toolCalls && !thoughts;

function modelSteps(message: Fields, id: string): RecordedStep[] {
	if (isCopy(message)) return [];
	const thoughts = asList(message.thoughts)
		.map(asFields)
		.map(({subject, description}) => textOfParts([asText(subject) && `**${subject}**`, description]));
	const words = [
		{kind: 'thinking', text: thoughts.join('\n\n')},
		{kind: 'reply', text: textOfParts(message.content)},
	] as const;
	return [
		...words.filter(({text}) => text.trim()).map(step => ({step, key: id && `${id} ${step.kind}`})),
		...asList(message.toolCalls).flatMap((call, at) => toolCallSteps(asFields(call), `${id} ${at}`)),
	];
}

function messageSteps(message: Fields, id: string): RecordedStep[] {
	if (message.type === 'gemini') return modelSteps(message, id);
	const keyed = (step: Step) => ({step, key: id && `${id} ${step.kind}`});
	if (message.type === 'user') return userSteps(message).map(keyed);
	const text = textOfParts(message.content);
	if (!text || !/^(info|warning|error)$/.test(asText(message.type) ?? '')) return [];
	if (text === 'Request cancelled.') return [keyed(notice('interruption', 'Interrupted'))];
	return [keyed(message.type === 'error' ? notice('failure', 'Error', text) : notice('output', 'Notice', text))];
}

function usageOf(id: string, {input, output, cached, thoughts, tool}: Fields) {
	const cacheRead = asCount(cached);
	const fresh = Math.max(0, asCount(input) - cacheRead) + asCount(tool);
	return {id, tokens: {input: fresh, output: asCount(output) + asCount(thoughts), cacheRead, cacheWrite: 0}};
}

/**
 * A compaction first writes its summary and a copy of what it keeps, and then removes the old messages. With no copy
 * after them, the removed ones are a request that failed, and the line itself is no step.
 */
function remove(rows: EarlierRows, ids: unknown[]): void {
	const removed = ids.map(id => rows.rowOf(asText(id) ?? '')).filter(row => row !== undefined);
	removed.sort((a, b) => a - b);
	const own = rows.length - 1;
	const from = (removed.at(-1) ?? own) + 1;
	const later = Array.from({length: own - from}, (_, at) => from + at);
	if (later.some(row => rows.rowOf(`copy ${row}`) !== undefined)) {
		for (const row of later) if (rows.is(row, 'prompt')) rows.hide(row);
		return;
	}
	rows.hide(own);
	const isAtEnd = !later.some(row => rows.is(row, 'prompt'));
	if (isAtEnd) rows.abandonFrom(removed[0] ?? own);
}

function rewindTo(rows: EarlierRows, id: unknown): void {
	const row = rows.rowOf(asText(id) ?? '');
	if (row !== undefined) rows.abandonFrom(row);
}

export function chatSteps(record: Fields): RecordSteps {
	const {$set, $patch, $rewindTo} = record;
	const {lastUpdated, summary, messages} = asFields($set ?? record);
	const time = timestampOf(record.timestamp ?? lastUpdated);
	if ($rewindTo) return {time, steps: [], amend: rows => rewindTo(rows, $rewindTo)};
	const removedIds = asList(asFields($patch).removeIds);
	if (removedIds.length > 0)
		return {time, steps: [{step: notice('compaction', 'Compacted')}], amend: rows => remove(rows, removedIds)};
	if (record.type === undefined) {
		// Some versions write the whole conversation again, of which only the messages that are new matter.
		const all = asList(messages).map(asFields);
		const steps = all.flatMap(message => messageSteps(message, asText(message.id) ?? ''));
		return {time, steps, facts: {title: asText(summary)}};
	}
	const id = asText(record.id) ?? '';
	const steps = messageSteps(record, id);
	return {
		time,
		steps,
		usage: record.tokens ? usageOf(id || String(time), asFields(record.tokens)) : undefined,
		facts: {model: asText(record.model)},
		subagents: subagentCallsIn(record.toolCalls),
		amend(rows) {
			rows.label(id);
			if (isCopy(record)) rows.label(`copy ${rows.firstOfRecord}`);
		},
	};
}
