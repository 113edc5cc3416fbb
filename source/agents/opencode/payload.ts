/** Reads what the plugin sends to the hook: the arguments that opencode gave it, and what it knows of the session. */
import type {HookEvent} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';
import type {SessionState} from '../../model/repository.js';
import {asCount, asFields, asList, asText, type Fields} from '../../system/fields.js';
import type {Hook} from '../adapter.js';
import {UNSTATED_DURATION_MS} from '../common-payloads.js';
import {asOwnPrompt, isOwnPrompt} from '../own-prompts.js';
import {opencodeCallOf} from './tools.js';

const STATES: Record<string, SessionState> = {
	'session.created': 'done',
	'chat.message': 'working',
	'tool.execute.before': 'working',
	'tool.execute.after': 'working',
	'message.part.updated': 'working',
	'permission.asked': 'waiting',
	'permission.replied': 'working',
	'question.asked': 'waiting',
	'question.replied': 'working',
	'session.idle': 'done',
	dispose: 'ended',
};

function eventIn(name: string, payload: Fields, agent: AgentId, at: number): HookEvent | undefined {
	const common = {agent, at};
	const input = asFields(payload.input);
	const output = asFields(payload.output);
	const callOf = ({tool, callID}: Fields, args: unknown) => ({
		...agent,
		toolUseId: String(callID),
		tool: String(tool),
		cwd: asText(payload.directory),
		input: asFields(args),
		startedAt: at - UNSTATED_DURATION_MS,
		endedAt: at,
		failed: false,
	});
	switch (name) {
		case 'session.created':
			return agent.agentId === null ? {...common, kind: 'session-start', how: 'fresh'} : undefined;
		case 'chat.message': {
			if (agent.agentId !== null) return {...common, kind: 'subagent-start'};
			if (payload.isSentBack) return undefined;
			const typed = asList(output.parts)
				.map(asFields)
				.filter(({synthetic}) => synthetic !== true);
			const text = typed.flatMap(part => asText(part.text) ?? []).join('\n');
			return {...common, kind: 'prompt', beginsTurn: !isOwnPrompt(text), text};
		}
		case 'tool.execute.before': {
			const call = opencodeCallOf({...callOf(input, output.args), startedAt: at, endedAt: null});
			return {...common, kind: 'before-call', call};
		}
		case 'tool.execute.after': {
			const call = opencodeCallOf({
				...callOf(input, input.args),
				result: asText(output.output),
				response: output.metadata,
			});
			return {...common, kind: 'after-call', call};
		}
		// A call that fails has no hook after it.
		case 'message.part.updated': {
			const part = asFields(asFields(asFields(payload.event).properties).part);
			const {status, input: args} = asFields(part.state);
			const call = status === 'error' ? opencodeCallOf({...callOf(part, args), failed: true}) : undefined;
			return call && {...common, kind: 'after-call', call, isUnheard: true};
		}
		case 'permission.asked':
			return {...common, kind: 'asking'};
		case 'session.idle':
			// The engine knows whether it has sent the agent back since the last prompt.
			return {...common, kind: 'stop', wasSentBack: true, isUnheard: !payload.canGoOn};
		default:
			return undefined;
	}
}

export function readOpencodeHook(payload: Fields, at: number): Hook | undefined {
	const {type, properties} = asFields(payload.event);
	const name = String(type ?? payload.hook);
	const ownId = asText(asFields(payload.input ?? properties).sessionID);
	if (!ownId) return undefined;
	// A subagent is a session of its own.
	const sessionId = asText(payload.rootID) ?? ownId;
	const agent = {sessionId, agentId: ownId === sessionId ? null : ownId};
	const state = STATES[name];
	const isStop = name === 'session.idle';
	return {
		agent,
		cwd: asText(payload.directory),
		startFolder: asText(payload.directory),
		event: eventIn(name, payload, agent, at),
		activity: state && {state, clientPid: asCount(payload.pid) || undefined},
		canWake: isStop && payload.canWake === true,
		reply({forAgent, forPerson}) {
			if (!forAgent && !forPerson) return undefined;
			return {forAgent: forAgent && isStop ? asOwnPrompt(forAgent) : forAgent, forPerson};
		},
	};
}
