/** Claude Code's tools, and what their inputs say about files. */

import type {CallEffect, Replacement, WritingCall} from '../../model/agent-events.js';
import {asFields, asList, type Fields} from '../../system/fields.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';
import {exitOf} from './command-exit.js';

export const CLIENT_NAME = 'claude';

/** The tools that can change files, as a hook matcher. A subagent's changes belong to its own calls. */
export const WRITING_TOOLS = 'Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell|Monitor|mcp__.*';

/** These do nothing but wait for the person. */
export const ASKING_TOOLS = 'AskUserQuestion|ExitPlanMode';

const WRITING_TOOL = new RegExp(`^(${WRITING_TOOLS})$`);

function pathsIn(input: Fields): string[] {
	const path = input.file_path ?? input.notebook_path;
	return typeof path === 'string' ? [path] : [];
}

function replacementOf(step: unknown): Replacement | undefined {
	const {old_string: from, new_string: to, replace_all} = asFields(step);
	if (typeof from !== 'string' || typeof to !== 'string') return undefined;
	return {from, to, isEverywhere: replace_all === true};
}

function effectOf(tool: string, input: Fields): CallEffect {
	if (tool === 'Write' && typeof input.content === 'string') return {kind: 'content', text: input.content};
	if (typeof input.command === 'string' && pathsIn(input).length === 0)
		return {kind: 'command', text: input.command};
	const replacements = (tool === 'MultiEdit' ? asList(input.edits) : [input]).map(replacementOf);
	const isKnown = replacements.length > 0 && replacements.every(each => each !== undefined);
	return isKnown ? {kind: 'replacements', replacements} : {kind: 'unknown'};
}

/** Undefined for a call that cannot change files. */
export function writingCallOf(found: AgentCall): WritingCall | undefined {
	const {input, result: _, response: __, ...call} = found;
	if (!WRITING_TOOL.test(call.tool)) return undefined;
	const exit = call.tool === 'Bash' ? exitOf(found) : undefined;
	const isBackground = call.tool === 'Monitor' || input.run_in_background === true;
	return {
		...call,
		client: CLIENT_NAME,
		isBackground,
		paths: pathsIn(input),
		effect: effectOf(call.tool, input),
		...(exit && {exit}),
	};
}
