/** What the inputs of opencode's tools say about files. */
import {resolve} from 'node:path';
import type {CommandExit, WritingCall} from '../../model/agent-events.js';
import {asFields, asText} from '../../system/fields.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';
import {boundedOutput} from '../command-output.js';
import {patchedFiles, patchWork} from '../patch-format.js';
import {DELEGATING_TOOL, READING_TOOL} from './tool-names.js';

export const OPENCODE = 'opencode';

function workOf({tool, input}: AgentCall): Pick<WritingCall, 'paths' | 'effect'> {
	const {filePath, content, oldString: from, newString: to, replaceAll, patchText, command} = input;
	const paths = typeof filePath === 'string' ? [filePath] : [];
	if (tool === 'write' && typeof content === 'string') return {paths, effect: {kind: 'content', text: content}};
	if (tool === 'edit' && typeof from === 'string' && typeof to === 'string')
		return {paths, effect: {kind: 'replacements', replacements: [{from, to, isEverywhere: replaceAll === true}]}};
	if (tool === 'apply_patch' && typeof patchText === 'string') return patchWork(patchedFiles(patchText));
	if (tool === 'bash' && typeof command === 'string') return {paths: [], effect: {kind: 'command', text: command}};
	return {paths, effect: {kind: 'unknown'}};
}

function exitOf({tool, result, response}: AgentCall): CommandExit | undefined {
	if (tool !== 'bash' || result === undefined) return undefined;
	const {exit, truncated, outputPath} = asFields(response);
	const code = typeof exit === 'number' ? exit : null;
	// Without a code it was stopped, so its output has no end.
	if (code === null) return {code, ...boundedOutput(result, true)};
	return {code, ...boundedOutput(result, truncated === true), outputPath: asText(outputPath)};
}

/** `response` is the call's `metadata`. */
export function opencodeCallOf(found: AgentCall): WritingCall | undefined {
	const {input, result: _, response: __, ...call} = found;
	if (READING_TOOL.test(call.tool) || call.tool === DELEGATING_TOOL) return undefined;
	const cwd = call.cwd && resolve(call.cwd, (call.tool === 'bash' && asText(input.workdir)) || '');
	return {...call, cwd, client: OPENCODE, ...workOf(found), exit: exitOf(found)};
}
