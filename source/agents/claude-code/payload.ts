/** Reads what Claude Code sends to a hook, and shapes what it takes back. */

import type {HookAnswer, HookEvent, WritingCall} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';
import {asFields, asText, parseFields} from '../../system/fields.js';
import {KEPT_OUTPUT} from '../../system/output-end.js';
import {isUnfinished} from '../../transcripts/steps/shell-response.js';
import {pathsIn, writingCallOf} from './tools.js';

// The client measures a call's duration a little before it starts the hook.
const HOOK_DELAY_MS = 150;
const UNSTATED_DURATION_MS = 2000;

/** The agent's working folder, and the file that the call names, as written. */
export function placesIn(payload: unknown): {cwd?: string; file?: string} {
	const {cwd, tool_input} = asFields(payload);
	return {cwd: asText(cwd), file: pathsIn(asFields(tool_input))[0]};
}

/** Undefined unless it is a JSON object. A tool's output can be large, so only the end of a command's is passed on. */
export function parsePayload(text: string): object | undefined {
	const payload = parseFields(text);
	if (!payload) return undefined;
	const {stdout, stderr} = asFields(payload.tool_response);
	const hasRun = typeof stdout === 'string' && !isUnfinished(payload.tool_response);
	const output = hasRun ? [stdout, asText(stderr)].filter(Boolean).join('\n') : undefined;
	return {...payload, tool_response: undefined, output: output?.slice(-2 * KEPT_OUTPUT)};
}

export function agentIn(payload: unknown): AgentId | undefined {
	const {session_id, agent_id} = asFields(payload);
	const sessionId = asText(session_id);
	return sessionId ? {sessionId, agentId: asText(agent_id) ?? null} : undefined;
}

/** Undefined for a payload that is not understood, or is no concern of an engine. `at` is when the hook began. */
export function hookEventOf(payload: unknown, at: number): HookEvent | undefined {
	const fields = asFields(payload);
	const agent = agentIn(payload);
	if (!agent) return undefined;

	const callIn = (value: unknown): WritingCall | undefined => {
		const {tool_name, tool_use_id, tool_input, duration_ms, output, error, is_interrupt} = asFields(value);
		const [tool, toolUseId] = [asText(tool_name), asText(tool_use_id)];
		if (!tool || !toolUseId) return undefined;
		return writingCallOf({
			...agent,
			toolUseId,
			tool,
			cwd: asText(fields.cwd),
			input: asFields(tool_input),
			startedAt: at - HOOK_DELAY_MS - (typeof duration_ms === 'number' ? duration_ms : UNSTATED_DURATION_MS),
			endedAt: at,
			failed: fields.hook_event_name === 'PostToolUseFailure',
			result: is_interrupt === true ? undefined : [error, output].find(text => typeof text === 'string'),
		});
	};
	const callsIn = (values: unknown[]) => values.flatMap(value => callIn(value) ?? []);

	switch (fields.hook_event_name) {
		case 'SessionStart':
			return {kind: 'session-start', agent, isFresh: fields.source === 'startup' || fields.source === 'clear'};
		case 'SubagentStart':
			return {kind: 'subagent-start', agent};
		case 'UserPromptSubmit':
			// A background task's end can arrive as a prompt, but no turn of the person's begins there.
			return {kind: 'prompt', agent, at, beginsTurn: !asText(fields.prompt)?.startsWith('<task-notification>')};
		case 'PreToolUse': {
			const call = callIn(fields);
			return {kind: 'before-call', agent, call: call && {...call, startedAt: at, endedAt: null}};
		}
		case 'PermissionRequest': {
			// It does not give the call's id.
			const call = callIn({...fields, tool_use_id: 'unknown'});
			return call && {kind: 'asking', agent, call: {tool: call.tool, paths: call.paths, effect: call.effect}};
		}
		case 'Notification':
			return fields.notification_type === 'permission_prompt' ? {kind: 'asking', agent} : undefined;
		case 'PostToolUse':
		case 'PostToolUseFailure':
			return asText(fields.tool_name) ? {kind: 'after-calls', agent, calls: callsIn([fields])} : undefined;
		case 'PostToolBatch':
			if (!Array.isArray(fields.tool_calls)) return undefined;
			return {kind: 'after-calls', agent, calls: callsIn(fields.tool_calls)};
		case 'Stop':
		case 'SubagentStop':
			return {kind: 'stop', agent, wasSentBack: fields.stop_hook_active === true};
		default:
			return undefined;
	}
}

export function hookOutput(payload: unknown, {forAgent, forPerson}: HookAnswer): object | undefined {
	const {hook_event_name: hookEventName} = asFields(payload);
	const message = forPerson ? {systemMessage: forPerson} : undefined;
	if (!forAgent) return message;
	if (hookEventName === 'Stop' || hookEventName === 'SubagentStop')
		return {...message, decision: 'block', reason: forAgent};
	return {...message, hookSpecificOutput: {hookEventName, additionalContext: forAgent}};
}

/** The reverse of `hookOutput`. */
export function answerIn(output: object | undefined): HookAnswer {
	const {systemMessage, reason, hookSpecificOutput} = asFields(output);
	return {
		forPerson: asText(systemMessage),
		forAgent: asText(reason ?? asFields(hookSpecificOutput).additionalContext),
	};
}
