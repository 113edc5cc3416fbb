/** Reads what Claude Code sends to a hook, and shapes what it takes back. */

import {resolve} from 'node:path';
import type {HookAnswer, HookEvent, WritingCall} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';
import type {Fields} from '../../system/fields.js';
import {asFields, asList, asText} from '../../system/fields.js';
import type {Hook} from '../adapter.js';
import {sessionStartOf, UNSTATED_DURATION_MS} from '../common-payloads.js';
import {activityOf, canWake} from './agent-activity.js';
import {hasOtherHooks} from './settings-files.js';
import {writingCallOf} from './tools.js';
import {isUnfinished} from './transcripts/steps/shell-response.js';

// The client measures a call's duration a little before it starts the hook.
const HOOK_DELAY_MS = 150;

/** What a command printed, if it ran to its end. */
function resultIn({tool_response, error, is_interrupt}: Fields): string | undefined {
	if (is_interrupt === true) return undefined;
	if (typeof error === 'string') return error;
	const {stdout, stderr} = asFields(tool_response);
	const hasRun = typeof stdout === 'string' && !isUnfinished(tool_response);
	return hasRun ? [stdout, asText(stderr)].filter(Boolean).join('\n') : undefined;
}

/** As a call that has just ended. */
function callIn(payload: Fields, agent: AgentId, at: number): WritingCall | undefined {
	const {hook_event_name, tool_name, tool_use_id, tool_input, duration_ms, cwd} = payload;
	const tool = asText(tool_name);
	const toolUseId = asText(tool_use_id);
	if (!tool || !toolUseId) return undefined;
	return writingCallOf({
		...agent,
		toolUseId,
		tool,
		cwd: asText(cwd),
		input: asFields(tool_input),
		startedAt: at - HOOK_DELAY_MS - (typeof duration_ms === 'number' ? duration_ms : UNSTATED_DURATION_MS),
		endedAt: at,
		failed: hook_event_name === 'PostToolUseFailure',
		result: resultIn(payload),
		response: payload.tool_response,
	});
}

function eventIn(payload: Fields, agent: AgentId, at: number, folder: string): HookEvent | undefined {
	const common = {agent, at};
	switch (payload.hook_event_name) {
		case 'SessionStart':
			return {...common, kind: 'session-start', how: sessionStartOf(payload.source)};
		case 'SubagentStart':
			return {...common, kind: 'subagent-start'};
		case 'UserPromptSubmit': {
			const text = asText(payload.prompt);
			// A background task's end, or a wake, can arrive as a prompt, but no turn of the person's begins there.
			return {...common, kind: 'prompt', beginsTurn: !text?.startsWith('<task-notification>'), text};
		}
		case 'PreToolUse': {
			const call = callIn(payload, agent, at);
			return {...common, kind: 'before-call', call: call && {...call, startedAt: at, endedAt: null}};
		}
		case 'PermissionRequest': {
			// It does not give the call's id.
			const call = callIn({...payload, tool_use_id: 'unknown'}, agent, at);
			return call && {...common, kind: 'asking', call: {tool: call.tool, paths: call.paths, effect: call.effect}};
		}
		case 'Notification':
			return payload.notification_type === 'permission_prompt' ? {...common, kind: 'asking'} : undefined;
		case 'PostToolUse':
		case 'PostToolUseFailure': {
			if (!asText(payload.tool_name)) return undefined;
			const call = callIn(payload, agent, at);
			return {
				...common,
				kind: 'after-call',
				call: call && {...call, hasOtherHooks: hasOtherHooks(folder, call.tool)},
			};
		}
		case 'PostToolBatch': {
			const hasWritten = asList(payload.tool_calls).some(call => callIn(asFields(call), agent, at));
			return hasWritten ? {...common, kind: 'hooks-done'} : undefined;
		}
		case 'Stop':
		case 'SubagentStop': {
			const reply = asText(payload.last_assistant_message);
			return {...common, kind: 'stop', wasSentBack: payload.stop_hook_active === true, reply};
		}
		default:
			return undefined;
	}
}

function outputFor(hookEventName: unknown, {forAgent, forPerson}: HookAnswer): object | undefined {
	const message = forPerson ? {systemMessage: forPerson} : undefined;
	if (!forAgent) return message;
	// At a stop this sends the agent back too. Unlike `block`, it does so once and as no error.
	return {...message, hookSpecificOutput: {hookEventName, additionalContext: forAgent}};
}

export function readHook(payload: Fields, at: number): Hook | undefined {
	const sessionId = asText(payload.session_id);
	if (!sessionId) return undefined;
	const agent = {sessionId, agentId: asText(payload.agent_id) ?? null};
	const cwd = asText(payload.cwd);
	const startFolder = process.env.CLAUDE_PROJECT_DIR || undefined;
	return {
		agent,
		cwd,
		startFolder,
		event: eventIn(payload, agent, at, resolve(startFolder ?? cwd ?? '.')),
		activity: activityOf(payload),
		canWake: canWake(payload),
		reply: answer => outputFor(payload.hook_event_name, answer),
	};
}
