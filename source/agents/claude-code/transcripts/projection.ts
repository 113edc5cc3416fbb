/**
 * Turns transcript lines into messages, for the library, `export` and the browser alike.
 * Invariant: nothing here throws, and a line that loses anything on the way is marked as skipped.
 */
import {asCount, asFields, asList, asText, type Fields, isFields} from '../../../system/fields.js';
import type {CcSidecarLine, CcSidecarMessages, Image, Message, Text, Thinking, ToolCall} from './message-types.js';
import {timeOf} from './steps/line-time.js';

type Reply = Extract<Message, {role: 'assistant'}>;

export interface Projected {
	messages: Message[];
	isSkipped: boolean;
}

function textOrImage({type, text, source}: Fields): Text | Image | undefined {
	if (type === 'text' && typeof text === 'string') return {type, text};
	const {type: encoding, data, media_type: mimeType} = asFields(source);
	if (type !== 'image' || encoding !== 'base64' || typeof data !== 'string') return undefined;
	return {type, data, mimeType: asText(mimeType) ?? 'application/octet-stream'};
}

function resultContent(content: unknown): (Text | Image)[] {
	if (typeof content === 'string') return [{type: 'text', text: content}];
	if (content === undefined || content === null) return [];
	return (Array.isArray(content) ? content : [content])
		.map(asFields)
		.map(block => textOrImage(block) ?? {type: 'text', text: `[${asText(block.type) ?? 'unknown'} block]`});
}

function projectUser(content: unknown, timestamp: number): Projected {
	if (typeof content === 'string') return {messages: [{role: 'user', content, timestamp}], isSkipped: false};
	const messages: Message[] = [];
	let hasUnknown = false;
	for (const block of asList(content).map(asFields)) {
		const known = textOrImage(block);
		const run = messages.at(-1);
		if (known && run?.role === 'user' && Array.isArray(run.content)) run.content.push(known);
		else if (known) messages.push({role: 'user', content: [known], timestamp});
		else if (block.type === 'tool_result' && typeof block.tool_use_id === 'string') {
			messages.push({
				role: 'toolResult',
				toolCallId: block.tool_use_id,
				toolName: 'unknown',
				content: resultContent(block.content),
				isError: block.is_error === true,
				timestamp,
			});
		} else hasUnknown = true;
	}
	return {messages, isSkipped: hasUnknown || messages.length === 0};
}

function replyBlock(block: Fields): Text | Thinking | ToolCall | undefined {
	const {type, text, thinking, signature, data, id, name} = block;
	if (type === 'text' && typeof text === 'string') return {type, text};
	if (type === 'thinking' && typeof thinking === 'string') {
		return typeof signature === 'string' ? {type, thinking, thinkingSignature: signature} : {type, thinking};
	}
	if (type === 'redacted_thinking') {
		return {type: 'thinking', thinking: '', thinkingSignature: asText(data) ?? '', redacted: true};
	}
	if (type !== 'tool_use' || typeof id !== 'string' || typeof name !== 'string') return undefined;
	return {type: 'toolCall', id, name, arguments: asFields(block.input)};
}

function stopReason(raw: Fields, reason: unknown, content: Reply['content']): Reply['stopReason'] {
	if (raw.isApiErrorMessage === true || reason === 'refusal') return 'error';
	if (reason === 'max_tokens') return 'length';
	const isCalling = asText(reason) ? reason === 'tool_use' : content.some(block => block.type === 'toolCall');
	return isCalling ? 'toolUse' : 'stop';
}

export function usageOf(message: Fields): Reply['usage'] {
	const usage = asFields(message.usage);
	const input = asCount(usage.input_tokens);
	const output = asCount(usage.output_tokens);
	const cacheRead = asCount(usage.cache_read_input_tokens);
	const cacheWrite = asCount(usage.cache_creation_input_tokens);
	const cost = {input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0} as const;
	return {input, output, cacheRead, cacheWrite, totalTokens: input + output + cacheRead + cacheWrite, cost};
}

function projectAssistant(raw: Fields, message: Fields): Projected {
	// The API allows a string in place of a single text block.
	const blocks = asText(message.content) ? [{type: 'text', text: message.content}] : asList(message.content);
	const content = blocks.map(block => replyBlock(asFields(block))).filter(block => block !== undefined);
	if (content.length === 0) return {messages: [], isSkipped: true};
	const reply: Reply = {
		role: 'assistant',
		content,
		api: 'anthropic-messages',
		provider: 'claude-code',
		model: asText(message.model) ?? 'unknown',
		stopReason: stopReason(raw, message.stop_reason, content),
		usage: usageOf(message),
		timestamp: timeOf(raw),
	};
	return {messages: [reply], isSkipped: content.length < blocks.length};
}

/** One line by itself, so a result's `toolName` is not known. */
export function projectLine(raw: Fields): Projected {
	if (raw.type === 'user' && isFields(raw.message)) return projectUser(raw.message.content, timeOf(raw));
	if (raw.type === 'assistant' && isFields(raw.message)) return projectAssistant(raw, raw.message);
	return {messages: [], isSkipped: true};
}

/** Projects the lines of one transcript in their order. */
export class Projection {
	skippedLines = 0;
	readonly #toolNames = new Map<string, string>();

	add(raw: Fields): Message[] {
		const {messages, isSkipped} = projectLine(raw);
		if (isSkipped) this.skippedLines++;
		for (const message of messages) {
			if (message.role === 'toolResult') message.toolName = this.#toolNames.get(message.toolCallId) ?? 'unknown';
			if (message.role !== 'assistant') continue;
			for (const block of message.content) if (block.type === 'toolCall') this.#toolNames.set(block.id, block.name);
		}
		return messages;
	}
}

export function ccSidecarToMessages(lines: CcSidecarLine[]): CcSidecarMessages {
	const projection = new Projection();
	const messages = lines.flatMap(line => projection.add(asFields(line?.raw)));
	return {messages, skippedLines: projection.skippedLines};
}
