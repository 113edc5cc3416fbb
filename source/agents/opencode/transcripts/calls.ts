/** The steps of a `tool` part. */
import type {AgentEnding} from '../../../model/sessions.js';
import {type Call, notice, type ToolKind} from '../../../model/steps.js';
import {asCount, asFields, asList, asText, type Fields} from '../../../system/fields.js';
import {editDiffs, patchParts, unifiedHunks} from '../../../transcripts/call-diffs.js';
import {callStep, todosIn} from '../../../transcripts/simple/call-step.js';
import type {RecordedStep, RecordSteps} from '../../../transcripts/simple/record-steps.js';
import {patchedFiles} from '../../patch-format.js';

const KINDS: [RegExp, ToolKind, shownAsParts: string[]][] = [
	[/^read$/, 'read', []],
	[/^(edit|write|apply_patch)$/, 'edit', ['content', 'oldString', 'newString', 'patchText']],
	[/^bash$/, 'command', ['command']],
	[/^(glob|grep|list|websearch|codesearch)$/, 'search', []],
	[/^webfetch$/, 'fetch', []],
	[/^todowrite$/, 'todos', ['todos']],
	[/^task$/, 'subagent', ['prompt']],
];
const ENDINGS = new Map<unknown, AgentEnding>([
	['completed', 'done'],
	['error', 'failed'],
]);
const OWN_TEXT = /\n\n(?=<new-diagnostics>|sidelight: )/;
const DECLINED = /^(Error: )?The user (rejected permission|has specified a rule)/;

function patchedParts(patchText: string, {files}: Fields): Partial<Call> {
	const recorded = asList(files)
		.map(asFields)
		.map(({filePath, movePath, patch, diff}) => ({
			path: asText(filePath) ?? '',
			movedTo: asText(movePath),
			hunks: unifiedHunks(asText(patch) ?? asText(diff) ?? ''),
		}));
	return patchParts(recorded.length > 0 ? recorded : patchedFiles(patchText));
}

function partsOf(tool: ToolKind, input: Fields, metadata: Fields): Partial<Call> {
	const path = asText(input.filePath);
	if (typeof input.patchText === 'string') return patchedParts(input.patchText, metadata);
	if (tool === 'edit')
		return {path, diffs: editDiffs(metadata.diff, input.content, input.oldString, input.newString)};
	if (tool === 'command') return {command: asText(input.command)};
	if (tool === 'todos') return {todos: todosIn(input.todos, 'content')};
	return tool === 'subagent' ? {prose: asText(input.prompt)} : {path};
}

/** Our plugin appends to a result. A command may print the same words, but its own output is recorded beside. */
function withoutOwnText(whole: string, printed = ''): {text: string; added?: string} {
	const from = whole.startsWith(printed) ? printed.length : 0;
	const at = whole.slice(from).search(OWN_TEXT);
	return at < 0 ? {text: whole} : {text: whole.slice(0, from + at), added: whole.slice(from + at).trim()};
}

/** A file is given with `12: ` before each line, and a subagent's answer in tags. */
function unwrapped(tool: ToolKind, text: string): string | undefined {
	if (tool === 'subagent') return /<task_result>\n(.*)\n<\/task_result>/s.exec(text)?.[1];
	const content = tool === 'read' ? /<content>\n?(.*)<\/content>/s.exec(text)?.[1] : undefined;
	return content?.replace(/^(\d+): /gm, '$1\t');
}

export function toolPartSteps(part: Fields, partId: string): Pick<RecordSteps, 'steps' | 'subagents'> {
	const id = asText(part.callID) ?? partId;
	const name = asText(part.tool) ?? 'unknown';
	const state = asFields(part.state);
	const input = asFields(state.input);
	const metadata = asFields(state.metadata);
	const [, tool = 'other', shown] = KINDS.find(([pattern]) => pattern.test(name)) ?? [];
	const call = {id, tool, name, input, ...partsOf(tool, input, metadata)};
	const ending = ENDINGS.get(state.status);
	const started = {toolUseId: id, agentId: asText(metadata.sessionId), ending};
	const described = {agentType: asText(input.subagent_type), description: asText(input.description)};
	const subagents = tool === 'subagent' ? [{...started, ...described}] : undefined;
	// While it is pending, its input is still being written.
	const asCalled = state.status === 'pending' ? {startedAt: 0} : undefined;
	if (!ending) return {steps: [{step: callStep(call, shown), asCalled}], subagents};

	const failed = ending === 'failed';
	const whole = asText(failed ? state.error : state.output) ?? '';
	const {text, added} = tool === 'read' ? {text: whole} : withoutOwnText(whole, asText(metadata.output));
	const time = asCount(asFields(state.time).end) || undefined;
	const result = {text, unwrapped: unwrapped(tool, text), isError: failed || Boolean(metadata.exit), time};
	const ended: RecordedStep = {
		step: callStep({...call, result}, shown),
		asCalled: {failed, response: metadata, result: failed ? undefined : text},
		isDeclined: failed && DECLINED.test(text),
	};
	return {
		steps: added ? [ended, {step: notice('hook', 'Hook', added), key: `${partId} hook`}] : [ended],
		subagents,
	};
}
