/** Reads what Claude Code sends to a hook, and shapes what it takes back. */
import type {AgentId} from '../engine/agents/agent-id.js';
import type {AgentEvent} from '../engine/agents/desk.js';
import type {AgentCall} from '../transcripts/tool-call-types.js';

// The client measures a call's duration a little before it starts the hook.
const HOOK_DELAY_MS = 150;
const UNSTATED_DURATION_MS = 2000;

export const fieldsOf = (value: unknown): Record<string, unknown> =>
	typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};

const textOf = (value: unknown): string | undefined =>
	typeof value === 'string' && value !== '' ? value : undefined;

/** Undefined for a payload that is not understood. `at` is when the hook began. */
export function agentEventOf(payload: unknown, at: number): AgentEvent | undefined {
	const fields = fieldsOf(payload);
	const sessionId = textOf(fields.session_id);
	if (!sessionId) return undefined;
	const agent: AgentId = {
		sessionId,
		agentId: textOf(fields.agent_id) ?? null,
	};

	const callsIn = (value: unknown): AgentCall[] => {
		const {tool_name, tool_use_id, tool_input, duration_ms} = fieldsOf(value);
		const [tool, toolUseId] = [textOf(tool_name), textOf(tool_use_id)];
		if (!tool || !toolUseId) return [];
		const startedAt = at - HOOK_DELAY_MS - (typeof duration_ms === 'number' ? duration_ms : UNSTATED_DURATION_MS);
		const failed = fields.hook_event_name === 'PostToolUseFailure';
		return [
			{
				sessionId,
				agentId: agent.agentId,
				toolUseId,
				tool,
				input: fieldsOf(tool_input),
				startedAt,
				endedAt: at,
				failed,
			},
		];
	};

	switch (fields.hook_event_name) {
		case 'SessionStart':
			return {kind: 'session-start', agent, isFresh: fields.source === 'startup' || fields.source === 'clear'};
		case 'SubagentStart':
			return {kind: 'subagent-start', agent};
		case 'UserPromptSubmit':
			// A background task's end can arrive as a prompt, but no turn of the person's begins there.
			return {kind: 'prompt', agent, at, beginsTurn: !textOf(fields.prompt)?.startsWith('<task-notification>')};
		case 'PreToolUse': {
			const [call] = callsIn(fields);
			return call && {kind: 'before-call', agent, call: {...call, startedAt: at, endedAt: null}};
		}
		case 'PostToolUse':
		case 'PostToolUseFailure':
			return textOf(fields.tool_name) ? {kind: 'after-calls', agent, calls: callsIn(fields)} : undefined;
		case 'PostToolBatch':
			return Array.isArray(fields.tool_calls)
				? {kind: 'after-calls', agent, calls: fields.tool_calls.flatMap(callsIn)}
				: undefined;
		case 'Stop':
		case 'SubagentStop':
			return {kind: 'stop', agent, wasSentBack: fields.stop_hook_active === true};
		default:
			return undefined;
	}
}

export function hookOutput(payload: unknown, text: string): object {
	const {hook_event_name: hookEventName} = fieldsOf(payload);
	const isStop = hookEventName === 'Stop' || hookEventName === 'SubagentStop';
	return isStop
		? {decision: 'block', reason: text}
		: {hookSpecificOutput: {hookEventName, additionalContext: text}};
}
