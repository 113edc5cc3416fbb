/** Works out a reader's shortcuts from its other methods, by reading whole sessions. */
import {ACTIVE_MS, isActive, type SessionEntry, type TranscriptRef} from '../model/sessions.js';
import {type Step, startsTurn, type ToolResult} from '../model/steps.js';
import {oneLine, shownText} from '../model/words/steps.js';
import {yieldIfDue} from './files/pace.js';
import {followSteps} from './follow-steps.js';
import type {Shortcuts, TranscriptReader} from './reader.js';
import {detailsOf, readWhole, readWholeOrFail, WHOLE_STEP} from './step-lists.js';

function resultMessage(toolCallId: string, toolName: string, result: ToolResult): object {
	const content = [{type: 'text', text: shownText(result)}];
	return {role: 'toolResult', toolCallId, toolName, content, isError: result.isError};
}

/** In the shape of the library's messages, as far as a step can tell. */
function messagesOf(step: Step): object[] {
	switch (step.kind) {
		case 'prompt':
			return [{role: 'user', content: step.text}];
		case 'reply':
			return [{role: 'assistant', content: [{type: 'text', text: step.text}]}];
		case 'thinking':
			return [{role: 'assistant', content: [{type: 'thinking', thinking: step.text}]}];
		case 'call': {
			const {id, name, input, result} = step;
			const call = {role: 'assistant', content: [{type: 'toolCall', id, name, arguments: input}]};
			return result ? [call, resultMessage(id, name, result)] : [call];
		}
		case 'result':
			return [resultMessage(step.id, 'unknown', step.result)];
		default:
			return [];
	}
}

export function derivedShortcuts(reader: TranscriptReader): Shortcuts {
	async function sessionsWhere(isAll: boolean, isWanted: (entry: SessionEntry) => boolean, since?: number) {
		const found: SessionEntry[] = [];
		for await (const entry of reader.sessions(isAll, since)) if (!entry.error && isWanted(entry)) found.push(entry);
		return found;
	}

	async function prompts(ref: TranscriptRef) {
		const found = [];
		let wasAbandoned = false;
		const {steps} = await readWhole(reader, ref);
		for (let offset = 0; offset < steps.length; offset++) {
			if (!steps.isA(offset, 'prompt')) continue;
			await yieldIfDue();
			const {step, time, isAbandoned} = steps.detail(offset, WHOLE_STEP);
			if (step.kind !== 'prompt' || !startsTurn(step)) continue;
			found.push({time, text: oneLine(step.text), isAfterRewind: wasAbandoned && !isAbandoned});
			wasAbandoned = isAbandoned;
		}
		return found;
	}

	return {
		byId: async id => (await sessionsWhere(true, entry => entry.sessionId === id))[0],
		byPrefix: prefix => sessionsWhere(true, entry => entry.sessionId.startsWith(prefix)),
		byPath: async path => (await sessionsWhere(true, entry => entry.path === path))[0],
		subagentRefs: async session => (await reader.outline(session)).agents,
		overview: entry => reader.outline(entry),

		async findCall(ref, toolUseId) {
			const {steps} = await readWhole(reader, ref);
			for (let offset = steps.length - 1; offset >= 0; offset--) {
				if (steps.row(offset).toolUseId === toolUseId) return {ref, position: steps.positionOf(offset)};
			}
			return undefined;
		},

		async *search(ref, matcher) {
			let lastLine = 0;
			for (const {step, lineNumbers} of detailsOf((await readWholeOrFail(reader, ref)).steps)) {
				const [line = 0] = lineNumbers;
				const snippet = line === lastLine ? undefined : matcher.snippetOf(step);
				if (snippet === undefined) continue;
				lastLine = line;
				yield {agentId: ref.agentId, line, snippet};
			}
		},

		async messages(ref, write) {
			const {steps, state} = await readWholeOrFail(reader, ref);
			let {skipped} = state.counts;
			for (const {step, time} of detailsOf(steps)) {
				const messages = messagesOf(step);
				const isUnreadable = step.kind === 'notice' && step.topic === 'unreadable';
				if (messages.length === 0 && !isUnreadable) skipped++;
				for (const message of messages) await write({...message, timestamp: time});
			}
			const unread = state.counts.malformed + state.counts.tooLarge;
			return {skipped, unread, hasReadAny: state.hasMessages || skipped > 0};
		},

		async activeSessionIds() {
			const active = await sessionsWhere(false, entry => isActive(entry.writtenAt), Date.now() - ACTIVE_MS);
			return active.map(entry => entry.sessionId);
		},

		follow: (since, listener) => followSteps(reader, since, listener),

		async names(session) {
			const {title, agents} = await reader.outline(session);
			const all = [
				{agentId: null, name: title},
				...agents.map(({agentId, description}) => ({agentId, name: description ?? ''})),
			];
			return all.filter(({name}) => name !== '');
		},

		prompts,

		async *turnStarts(session) {
			for (const {time} of (await prompts(session)).reverse()) yield time;
		},

		async subagentOrigin(session, agentId) {
			const agent = (await reader.outline(session)).agents.find(each => each.agentId === agentId);
			if (!agent) return undefined;
			if (agent.parentAgentId) return {parentAgentId: agent.parentAgentId};
			return {promptedAt: (await prompts(agent)).at(-1)?.time};
		},
	};
}
