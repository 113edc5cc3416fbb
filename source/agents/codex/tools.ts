/** Codex's tools as its hooks name them, and what their inputs say about files. */
import type {WritingCall} from '../../model/agent-events.js';
import {asText} from '../../system/fields.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';
import {boundedOutput} from '../command-output.js';
import {patchedFiles, patchWork} from '../patch-format.js';

export const CODEX = 'codex';
export const CODEX_TOOLS = {writing: 'Bash|apply_patch|mcp__.*', asking: 'request_user_input'};

const WRITING_TOOL = new RegExp(`^(${CODEX_TOOLS.writing})$`);
const TRUNCATED =
	/…(\d+ tokens|\d+ chars|output) truncated…|^\.{3} (\d+ bytes omitted|command output truncated for persistence) \.{3}$/m;

/** A command or a patch is in `input.command`. For a command that has ended, `response` is its exit code if that is known. */
export function codexCallOf({input, result, response, ...call}: AgentCall): WritingCall | undefined {
	if (!WRITING_TOOL.test(call.tool)) return undefined;
	const text = asText(input.command);
	// No hook follows a patch that fails, nor a command that the model does not wait for.
	const common = {...call, client: CODEX, mayEndSilently: true};
	if (text === undefined || call.tool.startsWith('mcp__')) return {...common, paths: [], effect: {kind: 'unknown'}};
	if (call.tool === 'apply_patch') return {...common, ...patchWork(patchedFiles(text))};
	const code = typeof response === 'number' ? response : null;
	const exit = result === undefined ? undefined : {code, ...boundedOutput(result, TRUNCATED.test(result))};
	return {...common, paths: [], effect: {kind: 'command', text}, isBackground: false, exit};
}
