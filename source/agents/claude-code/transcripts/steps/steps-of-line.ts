/** Reads the projection's messages as steps. Invariant: every line that is not blank gives at least one. */

import {notice, type Picture, type Step, type ToolKind} from '../../../../model/steps.js';
import type {Fields} from '../../../../system/fields.js';
import type {Image, Message, Text} from '../message-types.js';
import {type Projected, projectLine} from '../projection.js';
import {clientStep} from './client-lines.js';
import {userStep} from './user-text.js';

const TOOL_KINDS = new Map<string, ToolKind>(
	Object.entries({
		Read: 'read',
		Edit: 'edit',
		MultiEdit: 'edit',
		Write: 'edit',
		NotebookEdit: 'edit',
		Bash: 'command',
		PowerShell: 'command',
		Grep: 'search',
		Glob: 'search',
		WebSearch: 'search',
		WebFetch: 'fetch',
		Agent: 'subagent',
		Task: 'subagent',
		Workflow: 'subagent',
		TodoWrite: 'todos',
	} as const),
);

type Content = readonly (Text | Image)[];

const textsOf = (content: Content): string[] => content.filter(each => each.type === 'text').map(each => each.text);

const picturesOf = (content: Content): Picture[] =>
	content
		.filter(each => each.type === 'image')
		.map(({mimeType, data}) => ({mimeType, bytes: Buffer.byteLength(data, 'base64')}));

function stepsOfMessage(raw: Fields, message: Message): Step[] {
	if (message.role === 'user') {
		const {content} = message;
		if (typeof content === 'string') return [userStep(raw, [content], [])];
		return [userStep(raw, textsOf(content), picturesOf(content))];
	}
	if (message.role === 'toolResult') {
		const {toolCallId: id, content, isError} = message;
		const text = textsOf(content).join('\n');
		const result = {text, pictures: picturesOf(content), isError};
		return [{kind: 'result', id, result}];
	}
	return message.content.map(block => {
		if (block.type === 'toolCall') {
			const {id, name, arguments: input} = block;
			return {kind: 'call', id, tool: TOOL_KINDS.get(name) ?? 'other', name, input};
		}
		if (block.type === 'thinking') {
			if (block.redacted || block.thinking.trim()) return {kind: 'thinking', text: block.thinking};
			return notice('aside', 'Thinking that was not recorded');
		}
		if (message.stopReason === 'error') {
			return notice('failure', raw.isApiErrorMessage === true ? 'API error' : 'Refusal', block.text);
		}
		return block.text.trim() ? {kind: 'reply', text: block.text} : notice('aside', 'Empty reply');
	});
}

export function stepsOfLine(raw: Fields, {messages, isSkipped}: Projected = projectLine(raw)): Step[] {
	const [first] = messages;
	if (!first) return [clientStep(raw)];
	// This runs for every line of a file, and `flatMap` is slow.
	const steps =
		messages.length === 1 ? stepsOfMessage(raw, first) : messages.flatMap(each => stepsOfMessage(raw, each));
	if (isSkipped) steps.push(notice('aside', 'Block of an unknown type'));
	return steps;
}
