/** The steps of one of a message's `toolCalls`. */
import type {AgentEnding} from '../../../model/sessions.js';
import {type Call, notice, type ToolKind} from '../../../model/steps.js';
import {oneLine} from '../../../model/words/steps.js';
import {asFields, asList, asText, type Fields} from '../../../system/fields.js';
import {editDiffs} from '../../../transcripts/call-diffs.js';
import {callStep, todosIn} from '../../../transcripts/simple/call-step.js';
import {type RecordedStep, type SubagentCall, timestampOf} from '../../../transcripts/simple/record-steps.js';
import {exitIn} from '../tools.js';

const KINDS: Record<string, ToolKind> = {
	read_file: 'read',
	read_many_files: 'read',
	replace: 'edit',
	write_file: 'edit',
	run_shell_command: 'command',
	glob: 'search',
	grep_search: 'search',
	search_file_content: 'search',
	list_directory: 'search',
	google_web_search: 'search',
	web_fetch: 'fetch',
	write_todos: 'todos',
	invoke_agent: 'subagent',
};
const ENDINGS = new Map<unknown, AgentEnding>([
	['success', 'done'],
	['error', 'failed'],
	['cancelled', 'stopped'],
]);
const SHOWN_AS_PARTS: Partial<Record<ToolKind, string[]>> = {
	edit: ['content', 'old_string', 'new_string'],
	command: ['command'],
	todos: ['todos'],
	subagent: ['prompt'],
};
const OPENING = '<hook_context>';
const CLOSING = '</hook_context>';

/** Takes off what hooks have added at the end. The client has escaped its brackets. */
export function withoutHookContext(whole: string): {text: string; context?: string} {
	const start = whole.trimEnd().endsWith(CLOSING) ? whole.lastIndexOf(OPENING) : -1;
	if (start < 0) return {text: whole};
	const escaped = whole.trimEnd().slice(start + OPENING.length, -CLOSING.length);
	const context = escaped.replaceAll('&lt;', '<').replaceAll('&gt;', '>');
	return {text: whole.slice(0, start).replace(/\n\n?$/, ''), context};
}

function resultText({result, resultDisplay}: Fields): string {
	const texts = (Array.isArray(result) ? result : [result]).map(part => {
		const {output, error} = asFields(asFields(asFields(part).functionResponse).response);
		return asText(part) ?? asText(output) ?? asText(error) ?? asText(asFields(part).text);
	});
	return texts.filter(Boolean).join('\n') || (asText(resultDisplay) ?? '');
}

function partsOf(tool: ToolKind, input: Fields, display: Fields): Partial<Call> {
	const path = asText(input.file_path) ?? asText(input.absolute_path);
	if (tool === 'edit')
		return {path, diffs: editDiffs(display.fileDiff, input.content, input.old_string, input.new_string)};
	if (tool === 'command') return {command: asText(input.command)};
	if (tool === 'todos') return {todos: todosIn(input.todos, 'description')};
	return tool === 'subagent' ? {prose: asText(input.prompt), subject: asText(input.prompt)} : {path};
}

export function toolCallSteps(recorded: Fields, fallbackId: string): RecordedStep[] {
	const id = asText(recorded.id) ?? fallbackId;
	const name = asText(recorded.name) ?? 'unknown';
	const input = asFields(recorded.args);
	const known = Object.hasOwn(KINDS, name) ? KINDS[name] : undefined;
	const tool = known ?? (recorded.agentId ? 'subagent' : 'other');
	const call = {id, tool, name, input, ...partsOf(tool, input, asFields(recorded.resultDisplay))};
	const {status} = recorded;
	if (!ENDINGS.has(status) && !recorded.result) return [{step: callStep(call, SHOWN_AS_PARTS[tool])}];

	const {text, context} = withoutHookContext(resultText(recorded));
	const exit = tool === 'command' ? exitIn(text) : undefined;
	const failed = status === 'error' || status === 'cancelled';
	const bare = text.replace(/^<untrusted_context>\n(.*)\n<\/untrusted_context>$/s, '$1');
	const unwrapped = exit && !exit.isCut ? exit.output : bare;
	const result = {
		text,
		unwrapped,
		isError: failed || Boolean(exit?.code),
		time: timestampOf(recorded.timestamp) || undefined,
	};
	const ended = {
		step: callStep({...call, result}, SHOWN_AS_PARTS[tool]),
		asCalled: {failed, response: recorded.resultDisplay},
		// A command that is cancelled as it runs may have changed files.
		isDeclined: status === 'cancelled' && (tool === 'edit' || /denied|did not allow/i.test(text)),
	};
	return context ? [ended, {step: notice('hook', 'Hook AfterTool', context), key: `${id} hook`}] : [ended];
}

/** A call names its subagent only once that has ended. */
export function subagentCallsIn(calls: unknown): SubagentCall[] {
	const starting = asList(calls)
		.map(asFields)
		.filter(({name, agentId}) => agentId || name === 'invoke_agent');
	return starting.map(({id, name, args, agentId, status}) => ({
		toolUseId: asText(id) ?? '',
		agentId: asText(agentId),
		agentType: asText(asFields(args).agent_name) ?? asText(name),
		prompt: oneLine(asText(asFields(args).prompt) ?? '') || undefined,
		description: oneLine(asText(asFields(args).prompt) ?? '', 80) || undefined,
		ending: ENDINGS.get(status),
	}));
}
