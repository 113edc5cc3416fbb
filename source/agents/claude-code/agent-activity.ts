/** What a hook's payload and environment say about the agent that sent it. */

import type {SessionState} from '../../model/repository.js';
import type {Fields} from '../../system/fields.js';
import {asFields, asList, asText} from '../../system/fields.js';
import type {Activity} from '../adapter.js';
import {ASKING_TOOLS} from './tools.js';

const NOTIFIED: Record<string, SessionState> = {permission_prompt: 'waiting', elicitation_dialog: 'waiting'};

function stateAfter(payload: Fields): SessionState | undefined {
	const {hook_event_name, source, tool_name, notification_type, is_interrupt, background_tasks} = payload;
	const isSubagent = (task: unknown) => asFields(task).type === 'subagent' && asFields(task).status === 'running';
	switch (hook_event_name) {
		case 'SessionStart':
			return source === 'compact' ? undefined : 'done';
		case 'SessionEnd':
			return 'ended';
		case 'PermissionRequest':
			return 'waiting';
		case 'Notification':
			// A turn that the person interrupts has no Stop, so this is the first sign that it is over.
			return notification_type === 'idle_prompt' ? 'done' : NOTIFIED[String(notification_type)];
		case 'PreToolUse':
			return ASKING_TOOLS.split('|').includes(String(tool_name)) ? 'waiting' : 'working';
		case 'PostToolUseFailure':
			return is_interrupt === true ? 'done' : 'working';
		case 'UserPromptSubmit':
		case 'SubagentStart':
		case 'PostToolUse':
		case 'PostToolBatch':
			return 'working';
		case 'Stop':
			return asList(background_tasks).some(isSubagent) ? 'working' : 'done';
		case 'StopFailure':
		case 'SubagentStop':
			return 'done';
		default:
			return undefined;
	}
}

export function activityOf(payload: Fields): Activity | undefined {
	const {hook_event_name, transcript_path, reason} = payload;
	const state = stateAfter(payload);
	const isOfAnyAgent = hook_event_name === 'Notification' && state === 'waiting';
	const clientPid = Number(process.env.CLAUDE_PID) || undefined;
	const isCleared = state === 'ended' && reason === 'clear';
	return state && {state, isOfAnyAgent, isCleared, transcriptPath: asText(transcript_path), clientPid};
}

/** Only in a terminal does the client leave a hook running. Under `-p` it would wait for it before it exits. */
export function canWake({hook_event_name, source}: Fields): boolean {
	const comesToRest = hook_event_name === 'Stop' || (hook_event_name === 'SessionStart' && source !== 'compact');
	const {CLAUDE_CODE_ENTRYPOINT, CLAUDE_CODE_SESSION_ATTENDED} = process.env;
	return comesToRest && CLAUDE_CODE_ENTRYPOINT === 'cli' && CLAUDE_CODE_SESSION_ATTENDED !== '0';
}
