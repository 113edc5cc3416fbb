/** Codex's calls: as the model made them, and as the client ran them. The second replaces the first, by its id. */
import {fileURLToPath} from 'node:url';
import type {ToolKind, ToolResult} from '../../../model/steps.js';
import {asFields, asList, asText, type Fields, parseFields} from '../../../system/fields.js';
import {shellWord} from '../../../system/shell-word.js';
import {hunksBetween, patchParts, unifiedHunks} from '../../../transcripts/call-diffs.js';
import {callStep, todosIn} from '../../../transcripts/simple/call-step.js';
import {type RecordedStep, stated} from '../../../transcripts/simple/record-steps.js';
import {patchedFiles} from '../../patch-format.js';

const SHELL_TOOL = /^(exec_command|shell|shell_command|local_shell|container\.exec)$/;
const KINDS = new Map<string, ToolKind>([
	['spawn_agent', 'subagent'],
	['update_plan', 'todos'],
	['view_image', 'read'],
	['web_search', 'search'],
]);
const OUTPUT_HEADER =
	/^(?:(?:Chunk ID|Exit code|Wall time|Process (?:exited|running)|Original token count|Total output lines|Script \w+).*\n)+Output:\n/;
const FAILED =
	/^(Script failed|apply_patch verification failed|failed to parse|\w+ failed: |execution error|aborted)/;
const ENCRYPTED = /^gAAAAA[\w=-]+$/;
const DECLINED = /^(.{0,80}\brejected( by user|:)|approval request failed)/;

/** The text of a list of blocks, or a text. */
export function textOfBlocks(content: unknown, joint = '\n'): string {
	if (typeof content === 'string') return content;
	const texts = asList(content).map(block => asText(block) ?? asText(asFields(block).text));
	return texts.filter(Boolean).join(joint);
}

function commandText(command: unknown): string {
	if (typeof command === 'string') return command;
	const words = asList(command).filter(word => typeof word === 'string');
	const isScript = words.length === 3 && /^-(l?c|Command)$/.test(words[1] ?? '');
	return isScript ? (words[2] ?? '') : words.map(shellWord).join(' ');
}

function folderOf(value: unknown): string | undefined {
	const text = asText(value);
	if (!text?.startsWith('file:')) return text;
	// Another system's folder may be no path here.
	try {
		return fileURLToPath(text);
	} catch {
		return undefined;
	}
}

/** Named as the hooks name it. */
function commandCall(id: string, command: string, cwd: unknown, result?: ToolResult): RecordedStep {
	const step = callStep({id, tool: 'command', name: 'Bash', input: {command}, command, result}, ['command']);
	return {step, asCalled: stated({cwd: folderOf(cwd)})};
}

function patchCall(id: string, patch: string, files: Parameters<typeof patchParts>[0], result?: ToolResult) {
	const call = {id, tool: 'edit', name: 'apply_patch', input: {command: patch}, result} as const;
	return {step: callStep({...call, ...patchParts(files)}, files.length > 0 ? ['command'] : [])};
}

/** From a `response_item`. */
export function requestedCall(payload: Fields): RecordedStep {
	const id = asText(payload.call_id) ?? asText(payload.id) ?? '';
	const name = asText(payload.name) ?? String(payload.type).replace(/_call$/, '');
	const given = payload.arguments ?? payload.input ?? payload.action;
	const input = typeof given === 'string' ? (parseFields(given) ?? {input: given}) : asFields(given);
	const words = asList(input.command);
	const patch = words[0] === 'apply_patch' ? words[1] : name === 'apply_patch' && input.input;
	if (typeof patch === 'string') return patchCall(id, patch, patchedFiles(patch));
	if (SHELL_TOOL.test(name)) return commandCall(id, commandText(input.cmd ?? input.command), input.workdir);
	const tool = KINDS.get(name) ?? 'other';
	const call = {id, tool, name, input, path: tool === 'read' ? asText(input.path) : undefined};
	if (tool === 'todos') return {step: callStep({...call, todos: todosIn(input.plan, 'step')}, ['plan'])};
	const prose = tool === 'subagent' ? asText(input.message)?.replace(ENCRYPTED, '') : undefined;
	if (tool === 'subagent') return {step: callStep({...call, prose}, ['message'])};
	// The API runs a search by itself, and no output follows.
	return {step: callStep({...call, result: name === 'web_search' ? {text: '', isError: false} : undefined})};
}

/** A search of the web, or a look at a page, that a script has asked for. */
export function webCall({id, action, results}: Fields): RecordedStep {
	const {queries, ...rest} = asFields(action);
	const input = queries ? {...rest, query: textOfBlocks(queries, '; ')} : rest;
	const hits = asList(results).map(asFields);
	const result = {
		text: hits.map(({title, url, snippet}) => textOfBlocks([title, url, snippet])).join('\n\n'),
		isError: false,
	};
	return {step: callStep({id: asText(id) ?? '', tool: queries ? 'search' : 'fetch', name: 'web', input, result})};
}

/** What the model was told of a call. */
export function callOutput(payload: Fields): RecordedStep {
	const whole = textOfBlocks(asFields(payload.output).content ?? payload.output, '');
	const wrapped = whole.startsWith('{"output":') ? parseFields(whole) : undefined;
	const header = OUTPUT_HEADER.exec(whole)?.[0] ?? '';
	const text = typeof wrapped?.output === 'string' ? wrapped.output : whole.slice(header.length);
	const written =
		asFields(wrapped?.metadata).exit_code ?? /(?:Exit code:|exited with code) (-?\d+)/.exec(header)?.[1];
	const code = typeof written === 'number' || typeof written === 'string' ? Number(written) : undefined;
	const isDeclined = !header && DECLINED.test(whole);
	const result = {text, isError: Boolean(code) || isDeclined || FAILED.test(whole)};
	const asCalled = header.includes('Process running') ? {endedAt: null, result: undefined} : {response: code};
	return {step: {kind: 'result', id: asText(payload.call_id) ?? '', result}, asCalled, isDeclined};
}

function changedFile([path, value]: [string, unknown]) {
	const {type, content, unified_diff, move_path} = asFields(value);
	const text = asText(content) ?? '';
	if (type === 'add') return {action: 'Add', path, hunks: hunksBetween('', text)};
	if (type === 'delete') return {action: 'Delete', path, hunks: hunksBetween(text, '')};
	return {action: 'Update', path, movedTo: asText(move_path), hunks: unifiedHunks(asText(unified_diff) ?? '')};
}

/** A patch that makes these changes, since one that a script has put together is recorded nowhere. */
function patchOf(files: ReturnType<typeof changedFile>[]): string {
	const lines = files.flatMap(({action, path, movedTo, hunks}) => [
		`*** ${action} File: ${path}`,
		...(movedTo ? [`*** Move to: ${movedTo}`] : []),
		...(action === 'Delete' ? [] : hunks).flatMap(hunk => (action === 'Add' ? hunk.lines : ['@@', ...hunk.lines])),
	]);
	return ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
}

/** From an item, or from the event that older clients write at a call's end. */
export function endedCall(kind: 'command' | 'patch' | 'mcp', item: Fields, time: number): RecordedStep {
	const id = asText(item.call_id) ?? asText(item.id) ?? '';
	const isDeclined = item.status === 'declined';
	const isError = isDeclined || item.status === 'failed' || item.success === false || Boolean(item.exit_code);
	const printed = asText(item.aggregated_output) ?? textOfBlocks([item.stdout, item.stderr]);
	const result = {text: printed || (isDeclined ? 'Declined.' : ''), isError, time: time || undefined};
	if (kind === 'command') {
		const {step, asCalled} = commandCall(id, commandText(item.command), item.cwd, result);
		return {step, asCalled: {...asCalled, response: item.exit_code}, isDeclined};
	}
	if (kind === 'patch') {
		const files = Object.entries(asFields(item.changes)).map(changedFile);
		return {...patchCall(id, patchOf(files), files, result), isDeclined};
	}
	const {server, tool, arguments: input} = asFields(item.invocation ?? item);
	const {Ok, Err} = asFields(item.result);
	const answer = asFields(Ok ?? item.result);
	const failure = asText(Err) ?? asText(asFields(item.error).message);
	const text = failure ?? textOfBlocks(answer.content);
	const ended = {...result, text, isError: isError || failure !== undefined || answer.isError === true};
	const names = [asText(server), asText(tool)];
	const step = callStep({id, tool: 'other', name: names.join(':'), input: asFields(input), result: ended});
	return {step, asCalled: {tool: ['mcp', ...names].join('__')}, isDeclined};
}
