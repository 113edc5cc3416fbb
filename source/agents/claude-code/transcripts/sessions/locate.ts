/** Finds the transcript that a person names by path, by session id or by the start of one. */
import {accessSync, constants} from 'node:fs';
import {join, resolve} from 'node:path';
import {UserError} from '../../../../system/errors.js';
import {entriesIn} from '../../../../system/folder-names.js';
import {statOf} from '../../../../system/stats.js';
import {someOf} from '../../../../system/words.js';
import {unreadable} from '../../../../transcripts/indexing/indexed-file.js';
import {agentIdOf} from '../sidecars.js';
import type {ClaudeHome} from './claude-home.js';
import {sessionIdOf} from './layout.js';

const LIST_THEM = 'Run "sidelight sessions --all" to list the sessions, or give the path of a .jsonl file.';

/** One agent's transcript. An inline subagent has its session's `path`. */
export interface TranscriptRef {
	sessionPath: string;
	path: string;
	agentId: string | null;
}

export const sessionRef = (sessionPath: string): TranscriptRef => ({sessionPath, path: sessionPath, agentId: null});

/** The session's subagents that have files of their own. */
export async function sidecarRefs(home: ClaudeHome, sessionPath: string): Promise<TranscriptRef[]> {
	const agents = await home.agentsOf(sessionPath);
	return agents.map(({jsonlPath, agentId}) => ({sessionPath, path: jsonlPath, agentId}));
}

/** The agent's id if it has no file of its own, and otherwise null. */
export const inlineIdOf = (ref: TranscriptRef): string | null =>
	ref.path === ref.sessionPath ? ref.agentId : null;

/** Where a session is in several folders, the copy that was written last; at a tie, the one in the project's. */
export function sessionPathOf(home: ClaudeHome, sessionId: string, root = '/'): string | undefined {
	if (/[/\\]/.test(sessionId)) return undefined;
	const folders = home.folderGroups(root).flat();
	const copies = folders.flatMap(folder => {
		const path = join(folder, `${sessionId}.jsonl`);
		const stats = statOf(path);
		return stats?.isFile() ? [{path, rank: stats.size > 0 ? stats.mtimeMs : 0}] : [];
	});
	return copies.sort((a, b) => b.rank - a.rank)[0]?.path;
}

async function byPrefix(home: ClaudeHome, prefix: string): Promise<string> {
	const names = home.folders().flatMap(folder => entriesIn(folder).map(entry => entry.name));
	const matches = names.filter(name => name.startsWith(prefix) && name.endsWith('.jsonl'));
	const ids = [...new Set(matches.map(sessionIdOf))].sort();
	if (ids.length > 1) {
		const cause = `Several ids begin with ${prefix}: ${someOf(ids)}.`;
		throw new UserError({cause, nextStep: 'Give more of it.'});
	}
	const path = ids[0] && sessionPathOf(home, ids[0]);
	if (path) return path;
	// A session of which only subagents are left.
	for await (const each of home.sessionsIn(home.folders())) if (sessionIdOf(each) === prefix) return each;
	throw new UserError({cause: `There is no session ${prefix} in ${home.projects}.`, nextStep: LIST_THEM});
}

function byPath(target: string): string {
	const stats = statOf(target);
	if (stats?.isFile()) return resolve(target);
	const cause = stats ? `${target} is not a plain file.` : `There is no file ${target}.`;
	throw new UserError({cause, nextStep: LIST_THEM});
}

export async function locate(home: ClaudeHome, target: string): Promise<TranscriptRef> {
	if (!target) throw new UserError({cause: 'The session id is empty.', nextStep: LIST_THEM});
	const isPath = /\/|\.jsonl$/.test(target) || statOf(target)?.isFile();
	const path = isPath ? byPath(target) : (sessionPathOf(home, target) ?? (await byPrefix(home, target)));
	try {
		if (statOf(path)) accessSync(path, constants.R_OK);
	} catch (error) {
		throw new UserError(unreadable(path, error));
	}
	const agentId = agentIdOf(path);
	return agentId ? {sessionPath: home.sessionOf(path), path, agentId} : sessionRef(path);
}
