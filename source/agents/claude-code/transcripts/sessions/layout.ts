/** Where Claude Code keeps a session's files. A session is known by the path of its transcript, which may be absent. */
import {basename, join} from 'node:path';
import type {TranscriptRef} from '../../../../model/sessions.js';
import {CLIENT_NAME} from '../../tools.js';

export const projectsFolder = (claudeDir: string): string => join(claudeDir, 'projects');
export const sessionIdOf = (sessionPath: string): string => basename(sessionFolder(sessionPath));

/** Holds the session's subagents and spilled results. */
export const sessionFolder = (sessionPath: string): string => sessionPath.replace(/\.jsonl$/i, '');

/** Whether a folder's name suggests the project or a folder in it. Only a hint: the name loses information. */
export const isNamedAfter = (folder: string, root: string): boolean =>
	basename(folder).startsWith(root.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200));

/** A session's key is its path, and a transcript's is that of its file. An inline subagent has its session's. */
export function refTo(sessionPath: string, path = sessionPath, agentId: string | null = null): TranscriptRef {
	const sessionId = sessionIdOf(sessionPath);
	return {client: CLIENT_NAME, sessionId, agentId, sessionKey: sessionPath, transcriptKey: path};
}

/** The agent's id if it has no file of its own, and otherwise null. */
export const inlineIdOf = (ref: TranscriptRef): string | null =>
	ref.transcriptKey === ref.sessionKey ? ref.agentId : null;
