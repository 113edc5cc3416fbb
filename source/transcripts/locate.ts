/** Finds a transcript among those of all clients. */
import {resolve} from 'node:path';
import {isListingFailure, type TranscriptRef} from '../model/sessions.js';
import {clientWords} from '../model/words/sessions.js';
import {UserError} from '../system/errors.js';
import {statOf} from '../system/stats.js';
import {someOf} from '../system/words.js';
import {unlessFailing} from './client-reader.js';
import type {ClientReader} from './reader.js';

const LIST_THEM = 'Run "sidelight sessions --all" to list the sessions, or give the path of a transcript.';

export interface Located {
	reader: ClientReader;
	ref: TranscriptRef;
}

async function firstFound(
	readers: readonly ClientReader[],
	find: (reader: ClientReader) => Promise<TranscriptRef | undefined>,
): Promise<Located | undefined> {
	for (const reader of readers) {
		const ref = await unlessFailing(reader, find(reader));
		if (ref) return {reader, ref};
	}
	return undefined;
}

export const sessionById = (readers: readonly ClientReader[], sessionId: string): Promise<Located | undefined> =>
	firstFound(readers, reader => reader.byId(sessionId));

/** The first client is asked last, so its reader may take any file that no other knows. */
export const transcriptAt = (readers: readonly ClientReader[], path: string): Promise<Located | undefined> =>
	firstFound(readers.toReversed(), reader => reader.byPath(resolve(path)));

async function refuseIfUnlistable(reader: ClientReader): Promise<void> {
	for await (const entry of reader.sessions(true)) {
		if (entry.error && isListingFailure(entry)) throw new UserError(entry.error);
		return;
	}
}

async function byPrefix(readers: readonly ClientReader[], prefix: string): Promise<Located> {
	const matches: Located[] = [];
	for (const reader of readers) {
		const refs = (await unlessFailing(reader, reader.byPrefix(prefix))) ?? [];
		matches.push(...refs.map(ref => ({reader, ref})));
	}
	const [only] = matches;
	if (only && matches.length === 1) return only;
	if (!only) {
		for (const reader of readers) await refuseIfUnlistable(reader);
		const cause = `There is no session ${prefix} in ${clientWords(readers).places}.`;
		throw new UserError({cause, nextStep: LIST_THEM});
	}
	const ids = matches.map(({ref}) => ref.sessionId).sort();
	throw new UserError({cause: `Several ids begin with ${prefix}: ${someOf(ids)}.`, nextStep: 'Give more of it.'});
}

async function byPath(readers: readonly ClientReader[], path: string): Promise<Located> {
	const stats = statOf(path);
	if (!stats) throw new UserError({cause: `There is no file ${path}.`, nextStep: LIST_THEM});
	if (!stats.isFile()) throw new UserError({cause: `${path} is not a plain file.`, nextStep: LIST_THEM});
	const found = await transcriptAt(readers, path);
	if (found) return found;
	throw new UserError({cause: `${path} is no transcript of ${clientWords(readers).labels}.`, nextStep: LIST_THEM});
}

/** The transcript that a person names by path, by session id or by the start of one. */
export async function locate(readers: readonly ClientReader[], target: string): Promise<Located> {
	if (!target) throw new UserError({cause: 'The session id is empty.', nextStep: LIST_THEM});
	const isPath = /\/|\.jsonl$/.test(target) || statOf(target)?.isFile();
	if (isPath) return byPath(readers, target);
	return (await sessionById(readers, target)) ?? byPrefix(readers, target);
}
