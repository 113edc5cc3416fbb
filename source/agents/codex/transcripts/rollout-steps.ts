/**
 * The steps of a rollout's line. Most things are written twice, for the model and for the screen. Replies and thinking
 * are taken from the first, which every version has, and prompts from the second, which has only the person's words.
 */
import {notice, type Step} from '../../../model/steps.js';
import {oneLine} from '../../../model/words/steps.js';
import {asCount, asFields, asList, asText, type Fields, parseFields} from '../../../system/fields.js';
import {
	type EarlierRows,
	type RecordSteps,
	type StepsOf,
	timestampOf,
} from '../../../transcripts/simple/record-steps.js';
import {isOwnPrompt} from '../../own-prompts.js';
import {callOutput, endedCall, requestedCall, textOfBlocks, webCall} from './calls.js';

type Found = Partial<RecordSteps> | undefined;

const CONTEXT = /^\s*(<[a-z_]+>|# AGENTS\.md)/;
const IDE_CONTEXT = /^(# Context from my IDE setup:.*?)\n## My request for Codex:\n(.*)/s;
const OWN_CONTEXT = /^(<new-diagnostics>|sidelight: )/;

const only = (step: Step): Found => ({steps: [{step}]});
const said = (kind: 'reply' | 'thinking', text: string): Found => (text.trim() ? only({kind, text}) : undefined);

function prompt(whole: string): Found {
	if (isOwnPrompt(whole)) return only(notice('hook', 'Hook', whole));
	const [, context, text = whole] = IDE_CONTEXT.exec(whole) ?? [];
	return only({kind: 'prompt', text, context});
}

const started = (call: unknown, agent: unknown): Found => ({
	subagents: [{toolUseId: asText(call) ?? '', agentId: asText(agent)}],
});

function message(payload: Fields, isBare: boolean): Found {
	const text = textOfBlocks(payload.content);
	if (payload.role === 'assistant') return said('reply', text);
	// The oldest rollouts have nothing for the screen.
	if (payload.role === 'user' && isBare && !CONTEXT.test(text)) return prompt(text);
	const kinds = asList(asFields(payload.internal_chat_message_metadata_passthrough).content_item_kinds);
	const isOfHook = kinds.includes('hooks.additional_context') || OWN_CONTEXT.test(text);
	return only(
		isOfHook && payload.role !== 'user' ? notice('hook', 'Hook', text) : notice('aside', 'To the model', text),
	);
}

/** Between agents. */
function agentMessage(payload: Fields): Found {
	const whole = textOfBlocks(payload.content);
	const text = whole.replace(/^Message Type:.*?\nPayload:\n/s, '').trim() || '(encrypted)';
	if (whole.startsWith('Message Type: NEW_TASK')) return only({kind: 'prompt', text});
	return only(notice('task', `From ${asText(payload.author) ?? 'an agent'}`, text));
}

function request(payload: Fields): Found {
	const recorded = requestedCall(payload);
	const {step} = recorded;
	if (step.kind !== 'call') return undefined;
	// Its output does not say that it is a script's.
	if (step.name === 'exec') return {steps: [recorded], amend: rows => rows.label(`script ${step.id}`)};
	if (step.tool !== 'subagent') return {steps: [recorded]};
	const call = {
		toolUseId: step.id,
		prompt: oneLine(step.prose ?? '') || undefined,
		agentType: asText(step.input.agent_type),
	};
	return {steps: [recorded], subagents: [call]};
}

/** A script that ran well says no more than the calls that it made. */
function hideScript(rows: EarlierRows, id: string): void {
	const script = rows.rowOf(`script ${id}`);
	if (script === undefined) return;
	for (let row = script + 1; row < rows.length; row++) {
		if (!rows.is(row, 'call')) continue;
		rows.hide(script);
		return;
	}
}

function output(payload: Fields): Found {
	const recorded = callOutput(payload);
	if (recorded.step.kind !== 'result') return undefined;
	const {id, result} = recorded.step;
	const agentId = result.text.startsWith('{"agent_id"') ? asText(parseFields(result.text)?.agent_id) : undefined;
	return {
		steps: [recorded],
		subagents: agentId ? [{toolUseId: id, agentId}] : undefined,
		amend: result.isError ? undefined : rows => hideScript(rows, id),
	};
}

function responseItem(payload: Fields, isBare: boolean): Found {
	const type = asText(payload.type) ?? '';
	if (type === 'message') return message(payload, isBare);
	if (type === 'agent_message') return agentMessage(payload);
	if (type === 'reasoning')
		return said('thinking', textOfBlocks(payload.summary, '\n\n') || textOfBlocks(payload.content));
	if (/^(function|custom_tool|local_shell|web_search)_call$/.test(type)) return request(payload);
	return /^(function|custom_tool)_call_output$/.test(type) ? output(payload) : undefined;
}

function completedItem(payload: Fields, time: number): Found {
	const item = asFields(payload.item);
	const ended = (kind: 'command' | 'patch' | 'mcp') => ({
		steps: [endedCall(kind, item, time)],
		time: asCount(payload.started_at_ms) || time,
	});
	switch (item.type) {
		case 'UserMessage':
			return prompt(textOfBlocks(item.content));
		case 'HookPrompt':
			return only(notice('hook', 'Hook Stop', textOfBlocks(item.fragments)));
		case 'Plan':
			return said('reply', asText(item.text) ?? '');
		case 'CommandExecution':
			return ended('command');
		case 'FileChange':
			return ended('patch');
		case 'McpToolCall':
			return ended('mcp');
		case 'SubAgentActivity':
			return item.kind === 'started' ? started(item.id, item.agent_thread_id) : undefined;
		case 'Extension':
			return item.action ? {steps: [webCall(item)]} : undefined;
		default:
			return undefined;
	}
}

/** A count is written again with each change to the rate limits, and then has the same total. */
function usageIn({last_token_usage, total_token_usage}: Fields): Found {
	const usage = asFields(last_token_usage);
	const cacheRead = asCount(usage.cached_input_tokens);
	const cacheWrite = asCount(usage.cache_write_input_tokens);
	const input = Math.max(0, asCount(usage.input_tokens) - cacheRead - cacheWrite);
	const tokens = {input, output: asCount(usage.output_tokens), cacheRead, cacheWrite};
	return {
		usage: {id: [asCount(asFields(total_token_usage).total_tokens), ...Object.values(tokens)].join(), tokens},
	};
}

/** How older clients record a rewind. */
function rollBack(rows: EarlierRows, turns: number): void {
	let left = turns;
	for (let row = rows.length - 1; row >= 0 && left > 0; row--) {
		if (!rows.is(row, 'prompt') || rows.is(row, 'abandoned')) continue;
		rows.abandonFrom(row);
		left--;
	}
}

function event(payload: Fields, time: number): Found {
	switch (payload.type) {
		case 'item_completed':
			return completedItem(payload, time);
		case 'user_message': {
			const text = asText(payload.message) ?? '';
			return (payload.kind ?? 'plain') === 'plain' ? prompt(text) : undefined;
		}
		case 'exec_command_end':
			return payload.command ? {steps: [endedCall('command', payload, time)]} : undefined;
		case 'patch_apply_end':
			return payload.changes ? {steps: [endedCall('patch', payload, time)]} : undefined;
		case 'mcp_tool_call_end':
			return {steps: [endedCall('mcp', payload, time)]};
		case 'sub_agent_activity':
			return payload.kind === 'started' ? started(payload.event_id, payload.agent_thread_id) : undefined;
		case 'collab_agent_spawn_end':
			return started(payload.call_id, payload.new_thread_id);
		case 'token_count':
			return usageIn(asFields(payload.info));
		case 'task_started':
			return {facts: {ending: null}};
		case 'task_complete': {
			const failure = asText(asFields(payload.error).message);
			return failure
				? {...only(notice('failure', 'Error', failure)), facts: {ending: 'failed'}}
				: {facts: {ending: 'done'}};
		}
		case 'turn_aborted':
			return {...only(notice('interruption', 'Interrupted')), facts: {ending: 'stopped'}};
		case 'error':
			return only(notice('failure', 'Error', asText(payload.message)));
		case 'thread_rolled_back':
			return {amend: rows => rollBack(rows, asCount(payload.num_turns))};
		default:
			return undefined;
	}
}

function sessionMeta({git, forked_from_id, parent_thread_id}: Fields): Found {
	const origin = parent_thread_id ? undefined : asText(forked_from_id);
	const fork = origin ? only(notice('summary', 'Fork', `Goes on from session ${origin}.`)) : undefined;
	return {...fork, facts: {branch: asText(asFields(git).branch)}};
}

function foundIn(record: Fields, time: number): Found {
	if (record.payload === undefined) return record.type ? responseItem(record, true) : sessionMeta(record);
	const payload = asFields(record.payload);
	switch (record.type) {
		case 'session_meta':
			return sessionMeta(payload);
		case 'turn_context':
			return {facts: {model: asText(payload.model)}};
		case 'response_item':
			return responseItem(payload, false);
		case 'event_msg':
			return event(payload, time);
		case 'compacted':
			return only(notice('compaction', 'Compacted', asText(payload.message)));
		default:
			return undefined;
	}
}

/** A subagent's file begins with a copy of its parent's lines, up to `firstOwnOrdinal`. */
export function rolloutSteps(firstOwnOrdinal = 0): StepsOf {
	return record => {
		const time = timestampOf(record.timestamp);
		const isInherited = typeof record.ordinal === 'number' && record.ordinal < firstOwnOrdinal;
		const found = isInherited ? undefined : foundIn(record, time);
		if (found?.steps) return {time, ...found, steps: found.steps};
		const {type, item} = asFields(record.payload);
		const title = isInherited ? 'Inherited' : asText(asFields(item).type ?? type ?? record.type);
		return {time, ...found, steps: [{step: notice('aside', title ?? 'Bookkeeping')}]};
	};
}
