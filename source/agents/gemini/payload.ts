/** Reads what Gemini CLI sends to a hook, and shapes what it takes back. */
import type {HookAnswer, HookEvent} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';
import type {SessionState} from '../../model/repository.js';
import {withoutBrackets} from '../../model/words/diagnostics.js';
import {asFields, asText, type Fields} from '../../system/fields.js';
import type {Hook} from '../adapter.js';
import {sessionStartOf, UNSTATED_DURATION_MS} from '../common-payloads.js';
import {asOwnPrompt, isOwnPrompt} from '../own-prompts.js';
import {GEMINI_TOOLS, geminiCallOf} from './tools.js';
import {ownerOf} from './whose-call.js';

const STATES: Record<string, SessionState> = {
	SessionStart: 'done',
	BeforeAgent: 'working',
	BeforeTool: 'working',
	AfterTool: 'working',
	AfterAgent: 'done',
	SessionEnd: 'ended',
};

const isAsking = (payload: Fields): boolean => payload.notification_type === 'ToolPermission';

function callEventIn(payload: Fields, agent: AgentId, toolUseId: string, at: number): HookEvent | undefined {
	const tool = asText(payload.tool_name) ?? '';
	const call = {...agent, toolUseId, tool, cwd: asText(payload.cwd), input: asFields(payload.tool_input)};
	if (payload.hook_event_name === 'AfterTool') {
		const {llmContent, returnDisplay: response, error} = asFields(payload.tool_response);
		const times = {startedAt: at - UNSTATED_DURATION_MS, endedAt: at};
		const ended = geminiCallOf({...call, ...times, failed: !!error, result: asText(llmContent), response});
		// The client drops what a hook adds to an error.
		return {agent, at, kind: 'after-call', call: ended, isUnheard: !!error};
	}
	if (tool !== GEMINI_TOOLS.completing)
		return {
			agent,
			at,
			kind: 'before-call',
			call: geminiCallOf({...call, startedAt: at, endedAt: null, failed: false}),
		};
	// Nothing says whether it has been sent back before, so that happens once in its life.
	return agent.agentId === null ? undefined : {agent, at, kind: 'stop', wasSentBack: true};
}

function otherEventIn(payload: Fields, agent: AgentId, at: number): HookEvent | undefined {
	switch (payload.hook_event_name) {
		case 'SessionStart':
			return {agent, at, kind: 'session-start', how: sessionStartOf(payload.source)};
		case 'BeforeAgent': {
			const text = asText(payload.prompt) ?? '';
			return isOwnPrompt(text) ? undefined : {agent, at, kind: 'prompt', beginsTurn: true, text};
		}
		case 'AfterAgent':
			// Its own flag is lost with the next call. The engine knows, as only the person's prompts reach it.
			return {agent, at, kind: 'stop', wasSentBack: true};
		default:
			return isAsking(payload) ? {agent, at, kind: 'asking'} : undefined;
	}
}

function stateAfter(payload: Fields, event: HookEvent | undefined): SessionState | undefined {
	const asks = event?.kind === 'before-call' && GEMINI_TOOLS.asking.split('|').includes(String(payload.tool_name));
	if (asks || isAsking(payload)) return 'waiting';
	return event?.kind === 'stop' ? 'done' : STATES[String(payload.hook_event_name)];
}

function outputFor(hookEventName: unknown, {forAgent, forPerson}: HookAnswer): object | undefined {
	const message = forPerson ? {systemMessage: forPerson} : undefined;
	if (!forAgent) return message;
	if (hookEventName === 'AfterAgent') return {...message, decision: 'block', reason: asOwnPrompt(forAgent)};
	if (hookEventName === 'BeforeTool') return {...message, decision: 'deny', reason: forAgent};
	return {...message, hookSpecificOutput: {hookEventName, additionalContext: withoutBrackets(forAgent)}};
}

export function readGeminiHook(payload: Fields, at: number): Hook | undefined {
	const {session_id, hook_event_name, cwd, transcript_path, reason} = payload;
	const sessionId = asText(session_id);
	if (!sessionId) return undefined;
	const owner =
		hook_event_name === 'BeforeTool' || hook_event_name === 'AfterTool' ? ownerOf(payload, at) : undefined;
	const agent = {sessionId, agentId: owner?.agentId ?? null};
	const event = owner ? callEventIn(payload, agent, owner.toolUseId, at) : otherEventIn(payload, agent, at);
	const state = stateAfter(payload, event);
	const facts = {
		isOfAnyAgent: isAsking(payload),
		isCleared: reason === 'clear',
		transcriptPath: asText(transcript_path),
	};
	return {
		agent,
		cwd: asText(cwd),
		startFolder: asText(cwd),
		event,
		activity: state && {state, ...facts},
		reply: answer => outputFor(hook_event_name, answer),
	};
}
