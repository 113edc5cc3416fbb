/** Chooses the author of an edit that no call's input explains to the letter. */

import type {WritingCall} from '../../model/agent-events.js';
import {isSameAgent} from '../../model/agent-id.js';
import type {AgentAuthor, Author, Edit} from '../../model/edits.js';
import type {KnownCall} from './known-call.js';
import {
	CLOCK_SLACK_MS,
	commandNames,
	hadBegun,
	hasEndedSilently,
	isAfter,
	isDuring,
	isDuringHooks,
	MEMORY_MS,
} from './known-call.js';

export function authorFor(
	{client, sessionId, agentId, toolUseId, tool}: WritingCall,
	certainty: AgentAuthor['certainty'],
): AgentAuthor {
	return {kind: 'agent', client, sessionId, agentId, toolUseId, tool, certainty};
}

function plausibility(edit: Edit, call: KnownCall): number {
	if (call.paths.length > 0) return call.files.includes(edit.path) ? 3 : 0;
	return commandNames(call, edit) ? 2 : 1;
}

const endOf = ({endedAt}: KnownCall): number => endedAt ?? Number.MAX_SAFE_INTEGER;

/** A formatter hook tidies the file that a call has written, before sidelight's hook has looked or after. */
function byFormatter(edit: Edit, calls: readonly KnownCall[]): AgentAuthor | undefined {
	const wrote = (call: KnownCall) => !call.failed && call.files.includes(edit.path);
	const isWithinCall = (call: KnownCall) => isDuring(edit, call, CLOCK_SLACK_MS) && hadBegun(edit, call);
	const certain = calls.findLast(
		call =>
			wrote(call) && call.hasOtherHooks && call.areHooksDone && (isWithinCall(call) || isDuringHooks(edit, call)),
	);
	if (certain) return authorFor(certain, 'exact');
	const likely = calls.findLast(call => (wrote(call) || call.changed.has(edit.path)) && isDuringHooks(edit, call));
	return likely && !calls.some(call => wrote(call) && isWithinCall(call)) ? authorFor(likely, 'likely') : undefined;
}

/** A patch changes only its own files, and one that no hook has followed has most likely been rejected. */
const mayHaveMade = ({path}: Edit, {effect, files, isHooked, throughEditId}: KnownCall): boolean =>
	effect.kind !== 'files' || (files.includes(path) && (!isHooked || throughEditId !== undefined));

function byTiming(edit: Edit, calls: readonly KnownCall[]): AgentAuthor | undefined {
	const score = (call: KnownCall) => plausibility(edit, call);
	const during = calls.filter(
		call => isDuring(edit, call, CLOCK_SLACK_MS) && hadBegun(edit, call) && mayHaveMade(edit, call),
	);
	during.sort((a, b) => score(b) - score(a) || endOf(a) - endOf(b) || b.startedAt - a.startedAt);
	const [best] = during;
	if (!best) return undefined;
	// With no hook before it, a call's start is a generous guess, which is no ground to suspect it beside another.
	const asLikely = during.filter(call => score(call) === score(best) && call.afterEditId !== undefined);
	const rivals = asLikely
		.filter(call => !isSameAgent(call, best))
		.map(({sessionId, agentId}) => ({sessionId, agentId}));
	return {...authorFor(best, 'likely'), ...(rivals.length > 0 && {rivals})};
}

/** What a call has set going: a hook that formats the whole project, or a command that goes on and names the file. */
function byAftermath(edit: Edit, calls: readonly KnownCall[]): AgentAuthor | undefined {
	const isByHook = (call: KnownCall) => call.hasOtherHooks && call.areHooksDone && isDuringHooks(edit, call);
	const isByCommand = (call: KnownCall) =>
		call.isBackground &&
		(isAfter(edit, call) || hasEndedSilently(call)) &&
		edit.changedAt <= call.startedAt + MEMORY_MS &&
		edit.changedAt >= call.startedAt &&
		commandNames(call, edit);
	const call = calls.findLast(each => isByHook(each) || isByCommand(each));
	return call && authorFor(call, 'likely');
}

/** `calls` are oldest first. */
export const chooseAuthor = (edit: Edit, calls: readonly KnownCall[]): Author =>
	byFormatter(edit, calls) ?? byTiming(edit, calls) ?? byAftermath(edit, calls) ?? {kind: 'other'};
