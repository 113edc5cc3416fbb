/** Finds what an agent said as it made a call. */

import {keyOfRef} from '../model/sessions.js';
import type {CallAddress} from '../model/transcript-browser.js';
import {groupBy} from '../system/collections.js';
import {sessionById} from './locate.js';
import type {ClientReader, StepList} from './reader.js';
import {offsetAt, readWhole} from './step-lists.js';

const BRIEF = {showsRaw: false, isUnfolded: false, mostCharacters: 4000};
/** What it said before more calls than this was about something else. */
const MOST_CALLS_BETWEEN = 8;

/** Its last words or thought in that turn, or else how it described the call. */
function saidAt(steps: StepList, offset: number): string | undefined {
	const {step: call} = steps.detail(offset, BRIEF);
	const description = call.kind === 'call' ? call.fields?.find(field => field.isDescription)?.text : undefined;
	let calls = 0;
	for (let at = offset - 1; at >= 0 && calls <= MOST_CALLS_BETWEEN && !steps.isA(at, 'prompt'); at--) {
		const {kind, tool} = steps.row(at);
		// Words before another change led up to that one.
		if (description && (tool === 'edit' || tool === 'command')) break;
		if (kind === 'call') calls++;
		const step = kind === 'reply' || kind === 'thinking' ? steps.detail(at, BRIEF).step : undefined;
		if (step && 'text' in step && step.text.trim() !== '') return step.text.trim();
	}
	return description;
}

/** By the call's id. A call that no transcript has, or that came without a word, is left out. */
export async function saidBefore(
	readers: readonly ClientReader[],
	calls: readonly CallAddress[],
): Promise<Record<string, string>> {
	const said: Record<string, string> = {};
	for (const [sessionId, own] of groupBy(calls, call => call.sessionId)) {
		const found = await sessionById(readers, sessionId);
		if (!found) continue;
		const {reader, ref: session} = found;
		const subagents = own.some(({agentId}) => agentId !== null) ? await reader.subagentRefs(session) : [];
		const lists = new Map<string, StepList>();
		for (const {agentId, toolUseId} of own) {
			const call = await reader.findCall(subagents.find(ref => ref.agentId === agentId) ?? session, toolUseId);
			if (!call) continue;
			const key = keyOfRef(call.ref);
			const steps = lists.get(key) ?? (await readWhole(reader, call.ref)).steps;
			lists.set(key, steps);
			const text = steps.length > 0 ? saidAt(steps, offsetAt(steps, call.position)) : undefined;
			if (text) said[toolUseId] = text;
		}
	}
	return said;
}
