/** A call as attribution knows it, and how edits stand to it in time. */

import {basename} from 'node:path';
import type {FileEffect, WritingCall} from '../../model/agent-events.js';
import type {Edit} from '../../model/edits.js';

/** Clients end a command after ten minutes, so an older edit can no longer be claimed. */
export const MEMORY_MS = 11 * 60_000;
/** File times come from a coarser clock than a transcript's. */
export const CLOCK_SLACK_MS = 10;
/** A change that a call explains to the letter may be this far from the call's recorded times. */
export const EXACT_SLACK_MS = 5000;
/** How long the hooks after a call are taken to run, where the client does not say when they ended, and where it does. */
const HOOKS_MS = {unknown: 10_000, most: 60_000};

export interface KnownCall extends WritingCall {
	/** Those of `paths` that lie in the project, relative to it. */
	files: string[];
	effects: Map<string, FileEffect>;
	/** The files in which its input has explained an edit. */
	explained: Set<string>;
	/** The files of the edits that it has been given. */
	changed: Set<string>;
	isHooked: boolean;
	/** Hooks catch up with the disk on both sides of a call, so these bound its edits better than any clock. */
	afterEditId?: number;
	throughEditId?: number;
	/** For one that has ended silently: whether its agent has stopped since, and its end has been seen to. */
	isClosed?: boolean;
	/** The person has been asked whether it may run. What they save meanwhile is theirs. */
	wasAsked?: boolean;
	/** When its agent was next heard of after it. */
	followedAt?: number;
	/** Whether the client has said that the hooks after it had ended by then. */
	areHooksDone?: boolean;
}

export function isDuring(edit: Edit, call: KnownCall, slackMs: number): boolean {
	const {afterEditId, throughEditId, startedAt, endedAt} = call;
	const id = edit.partOf ?? edit.id;
	// Nothing says when a file was deleted while no one was watching.
	if (edit.offline && edit.kind === 'delete' && afterEditId === undefined) return false;
	const isAfterStart = afterEditId === undefined ? edit.changedAt >= startedAt - slackMs : id > afterEditId;
	if (throughEditId !== undefined) return isAfterStart && id <= throughEditId;
	return isAfterStart && edit.changedAt <= (endedAt ?? startedAt + MEMORY_MS) + slackMs;
}

/** Only the hook after a call tells when its wait for permission ended. */
export const hadBegun = ({changedAt}: Edit, {wasAsked, throughEditId, startedAt}: KnownCall): boolean =>
	!wasAsked || (throughEditId !== undefined && changedAt >= startedAt - CLOCK_SLACK_MS);

export const hasEndedSilently = ({mayEndSilently, isHooked, endedAt, throughEditId}: KnownCall): boolean =>
	!!mayEndSilently && isHooked && endedAt !== null && throughEditId === undefined;

export const isAfter = ({id, partOf = id}: Edit, {throughEditId}: KnownCall): boolean =>
	throughEditId !== undefined && partOf > throughEditId;

/** Whether it was made while the client's hooks after the call were running, or may have been. */
export function isDuringHooks(edit: Edit, call: KnownCall): boolean {
	const {endedAt, followedAt = Number.POSITIVE_INFINITY, hasOtherHooks, areHooksDone} = call;
	if (endedAt === null || !isAfter(edit, call) || edit.changedAt > followedAt) return false;
	// A plugin's hooks are in no settings file, so a call that seems to have none may still have some.
	if (!hasOtherHooks && !areHooksDone) return false;
	return edit.changedAt <= endedAt + (hasOtherHooks && areHooksDone ? HOOKS_MS.most : HOOKS_MS.unknown);
}

export const commandNames = ({effect}: KnownCall, {path}: Edit): boolean =>
	effect.kind === 'command' && effect.text.includes(basename(path));
