/** Gemini CLI's tools, and what their inputs say about files. */
import {resolve} from 'node:path';
import type {CallEffect, CommandExit, WritingCall} from '../../model/agent-events.js';
import {asFields, asText} from '../../system/fields.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';
import {boundedOutput} from '../command-output.js';

export const GEMINI = 'gemini';
export const GEMINI_TOOLS = {
	writing: 'replace|write_file|run_shell_command|mcp_.*|discovered_tool_.*',
	asking: 'ask_user|exit_plan_mode',
	delegating: 'invoke_agent',
	/** A subagent ends by this. */
	completing: 'complete_task',
};

const WRITING_TOOL = new RegExp(`^(${GEMINI_TOOLS.writing})$`);
const OPENING = /^(Output too large\..*\n)?(<untrusted_context>\n)?/;
const TIMED_OUT = /^Command was automatically cancelled.*\n?/;
/** The lines that the client puts after a command's output. */
const TRAILER = /(?:\n(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*)*$/;
const LONGEST_TRAILER = 2000;
const TRUNCATED = /\[\d[\d,]* (characters|lines) omitted\]|\[GEMINI_CLI_WARNING: Output truncated/;

/** Undefined for a command that the person cancelled, or that goes on in the background. */
export function exitIn(result: string, hasFailed = false): CommandExit | undefined {
	const bare = result.replace(OPENING, '').replace(/\n<\/untrusted_context>.*$/s, '');
	if (TIMED_OUT.test(bare)) return {code: null, ...boundedOutput(bare.replace(TIMED_OUT, ''), true)};
	if (!bare.startsWith('Output: ')) return undefined;
	const text = bare.slice('Output: '.length);
	const trailer = TRAILER.exec(text.slice(-LONGEST_TRAILER))?.[0] ?? '';
	const output = text.slice(0, text.length - trailer.length).replace(/^\(empty\)$/, '');
	const stated = /^Exit Code: (\d+)/m.exec(trailer)?.[1];
	// Success is not stated, so it only counts where the trailer has not been cut off.
	const hasEndedWell = !hasFailed && trailer.includes('\nProcess Group') && !trailer.includes('\nSignal: ');
	const code = stated === undefined && !hasEndedWell ? null : Number(stated ?? 0);
	return {code, ...boundedOutput(output, code === null || TRUNCATED.test(output))};
}

/** The client mends an edit that does not quite fit, so what it says it wrote counts before what the model asked for. */
function editIn({tool, input, response}: AgentCall): CallEffect {
	const {originalContent, newContent} = asFields(response);
	if (tool === 'write_file') {
		const text = asText(newContent) ?? input.content;
		return typeof text === 'string' ? {kind: 'content', text} : {kind: 'unknown'};
	}
	const isRecorded = typeof originalContent === 'string' && typeof newContent === 'string';
	const [from, to] = isRecorded ? [originalContent, newContent] : [input.old_string, input.new_string];
	if (typeof from !== 'string' || typeof to !== 'string') return {kind: 'unknown'};
	// The client refuses an edit that fits more places than the model expects.
	return {kind: 'replacements', replacements: [{from, to, isEverywhere: true}]};
}

/** `result` is what the model is told, and `response` what the client shows of it. */
export function geminiCallOf(found: AgentCall): WritingCall | undefined {
	const {input, result, response: _, ...call} = found;
	if (!WRITING_TOOL.test(call.tool)) return undefined;
	const common = {...call, client: GEMINI};
	const path = asText(input.file_path);
	if (path && (call.tool === 'replace' || call.tool === 'write_file'))
		return {...common, paths: [path], effect: editIn(found)};
	const text = asText(input.command);
	if (call.tool !== 'run_shell_command' || !text) return {...common, paths: [], effect: {kind: 'unknown'}};
	const isBackground = input.is_background === true;
	return {
		...common,
		cwd: call.cwd && resolve(call.cwd, asText(input.dir_path) ?? ''),
		paths: [],
		effect: {kind: 'command', text},
		isBackground,
		exit: result === undefined || isBackground ? undefined : exitIn(result, call.failed),
	};
}
