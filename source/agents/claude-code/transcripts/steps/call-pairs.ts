import QuickLRU from 'quick-lru';
import {asFields, asText, type Fields} from '../../../../system/fields.js';
import {IdTable} from '../../../../transcripts/indexing/id-table.js';
import type {AgentCall} from '../../../../transcripts/tool-call-types.js';
import type {Message} from '../message-types.js';
import {projectLine} from '../projection.js';
import {timeOf} from './line-time.js';
import {isUnfinished} from './shell-response.js';

/** Calls that never get a result, because the client was killed, must not pile up with their inputs. */
const KEPT_OPEN_CALLS = 200;

/** Pairs the calls of one transcript with their results. Invariant: each start and each end is given once. */
export class CallPairs {
	readonly #open = new QuickLRU<string, AgentCall>({maxSize: KEPT_OPEN_CALLS});
	readonly #seen = new IdTable();

	constructor(
		readonly sessionId: string,
		readonly agentId: string | null,
	) {}

	/** The calls that this line starts or ends. */
	take(raw: Fields): AgentCall[] {
		if (raw.type === 'call-started') return this.#start(raw, raw.toolUseId, raw.name, asFields(raw.input));
		return projectLine(raw).messages.flatMap(message => {
			if (message.role === 'toolResult') return this.#end(raw, message);
			const calls = message.role === 'assistant' ? message.content.filter(block => block.type === 'toolCall') : [];
			return calls.flatMap(call => this.#start(raw, call.id, call.name, call.arguments));
		});
	}

	#start(raw: Fields, toolUseId: unknown, tool: unknown, input: Fields): AgentCall[] {
		if (typeof toolUseId !== 'string' || typeof tool !== 'string' || this.#seen.get(toolUseId)) return [];
		const inlineId = raw.isSidechain === true ? asText(raw.agentId) : undefined;
		const agentId = this.agentId ?? inlineId ?? null;
		const startedAt = timeOf(raw) || Date.now();
		const {sessionId} = this;
		const cwd = asText(raw.cwd);
		const call = {sessionId, agentId, toolUseId, tool, cwd, input, startedAt, endedAt: null, failed: false};
		this.#seen.set(toolUseId, 1);
		this.#open.set(toolUseId, call);

		return [call];
	}

	#end(raw: Fields, {toolCallId, isError, content}: Extract<Message, {role: 'toolResult'}>): AgentCall[] {
		const call = this.#open.peek(toolCallId);
		this.#open.delete(toolCallId);
		if (!call) return [];
		const ended = {...call, endedAt: timeOf(raw) || Date.now(), failed: isError};
		if (call.tool !== 'Bash' || isUnfinished(raw.toolUseResult)) return [ended];
		const result = content.map(block => (block.type === 'text' ? block.text : '')).join('');
		// The path of a spilled result is taken from its text, where it is checked.
		const {returnCodeInterpretation, exitMeaning} = asFields(raw.toolUseResult);
		return [{...ended, result, response: raw.toolUseResult ? {returnCodeInterpretation, exitMeaning} : undefined}];
	}
}
