/** Reads what Codex sends to a hook, and shapes what it takes back. */
import type {HookAnswer, HookEvent, WritingCall} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';
import type {SessionState} from '../../model/repository.js';
import {withoutBrackets} from '../../model/words/diagnostics.js';
import {asFields, asText, type Fields} from '../../system/fields.js';
import type {Hook} from '../adapter.js';
import {sessionStartOf, UNSTATED_DURATION_MS} from '../common-payloads.js';
import {latestRecord} from '../latest-records.js';
import {CODEX_TOOLS, codexCallOf} from './tools.js';

const STATES: Record<string, SessionState> = {
	SessionStart: 'done',
	UserPromptSubmit: 'working',
	PreToolUse: 'working',
	PermissionRequest: 'waiting',
	PostToolUse: 'working',
	SubagentStart: 'working',
	SubagentStop: 'done',
	Stop: 'done',
	Interrupt: 'done',
	SessionEnd: 'ended',
};

/** As a call that is about to run. A patch that comes through the shell is the shell's call in the transcript. */
function callIn(payload: Fields, agent: AgentId, at: number) {
	const {tool_name, tool_use_id, parent_tool_use_id, tool_input, cwd} = payload;
	return {
		...agent,
		toolUseId: asText(parent_tool_use_id) ?? asText(tool_use_id) ?? '',
		tool: asText(tool_name) ?? '',
		cwd: asText(cwd),
		input: asFields(tool_input),
		startedAt: at,
		endedAt: null,
		failed: false,
	};
}

/** The payload has no exit code, and only as much of the output as the model gets. The transcript has both. */
function endedCallIn(payload: Fields, agent: AgentId, at: number): WritingCall | undefined {
	const call = {...callIn(payload, agent, at - UNSTATED_DURATION_MS), endedAt: at};
	if (call.tool !== 'Bash') return codexCallOf(call);
	const itemOf = (record: Fields | undefined) => asFields(asFields(record?.payload).item);
	const isIt = (record: Fields) => itemOf(record).id === call.toolUseId;
	const item = itemOf(latestRecord(asText(payload.transcript_path) ?? '', call.toolUseId, isIt));
	const result = asText(item.aggregated_output) ?? asText(payload.tool_response);
	return codexCallOf({...call, result, response: item.exit_code, failed: !!item.exit_code});
}

function eventIn(payload: Fields, agent: AgentId, at: number): HookEvent | undefined {
	const common = {agent, at};
	const hasId = asText(payload.tool_use_id) !== undefined;
	switch (payload.hook_event_name) {
		case 'SessionStart':
			return {...common, kind: 'session-start', how: sessionStartOf(payload.source)};
		case 'SubagentStart':
			return {...common, kind: 'subagent-start'};
		case 'UserPromptSubmit':
			return {...common, kind: 'prompt', beginsTurn: agent.agentId === null, text: asText(payload.prompt)};
		case 'PreToolUse':
			return {...common, kind: 'before-call', call: hasId ? codexCallOf(callIn(payload, agent, at)) : undefined};
		case 'PermissionRequest': {
			const call = codexCallOf(callIn(payload, agent, at));
			return call && {...common, kind: 'asking', call: {tool: call.tool, paths: call.paths, effect: call.effect}};
		}
		case 'PostToolUse':
			return {...common, kind: 'after-call', call: hasId ? endedCallIn(payload, agent, at) : undefined};
		case 'Stop':
		case 'SubagentStop': {
			const reply = asText(payload.last_assistant_message);
			return {...common, kind: 'stop', wasSentBack: payload.stop_hook_active === true, reply};
		}
		// The calls that it cuts off get no hook.
		case 'Interrupt':
			return {...common, kind: 'stop', wasSentBack: false, isUnheard: true};
		default:
			return undefined;
	}
}

function stateAfter({hook_event_name, source, tool_name}: Fields): SessionState | undefined {
	if (hook_event_name === 'SessionStart' && source === 'compact') return undefined;
	if (hook_event_name === 'PreToolUse' && tool_name === CODEX_TOOLS.asking) return 'waiting';
	return STATES[String(hook_event_name)];
}

/** A key that the event does not take would have all of it dropped. */
function outputFor(hookEventName: unknown, {forAgent, forPerson}: HookAnswer): object | undefined {
	const message = forPerson ? {systemMessage: forPerson} : undefined;
	if (!forAgent) return message;
	const isStop = hookEventName === 'Stop' || hookEventName === 'SubagentStop';
	if (isStop) return {...message, decision: 'block', reason: withoutBrackets(forAgent)};
	return {...message, hookSpecificOutput: {hookEventName, additionalContext: forAgent}};
}

export function readCodexHook(payload: Fields, at: number): Hook | undefined {
	const sessionId = asText(payload.session_id);
	if (!sessionId) return undefined;
	const agent = {sessionId, agentId: asText(payload.agent_id) ?? null};
	const state = stateAfter(payload);
	return {
		agent,
		cwd: asText(payload.cwd),
		isCwdOfCall: payload.tool_name !== undefined,
		event: eventIn(payload, agent, at),
		activity: state && {state, transcriptPath: asText(payload.transcript_path)},
		reply: answer => outputFor(payload.hook_event_name, answer),
	};
}
