/** Where Claude Code keeps a session's files. A session is known by the path of its transcript, which may be absent. */
import {basename, join} from 'node:path';

export const projectsFolder = (claudeDir: string): string => join(claudeDir, 'projects');
export const sessionIdOf = (sessionPath: string): string => basename(sessionFolder(sessionPath));

/** Holds the session's subagents and spilled results. */
export const sessionFolder = (sessionPath: string): string => sessionPath.replace(/\.jsonl$/i, '');

/** Whether a folder's name suggests the project or a folder in it. Only a hint: the name loses information. */
export const isNamedAfter = (folder: string, root: string): boolean =>
	basename(folder).startsWith(root.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200));

/** An agent can think, or wait for a command, for minutes without writing a line. */
const ACTIVE_MS = 5 * 60_000;

export const isActive = (writtenAt: number): boolean => Date.now() - writtenAt < ACTIVE_MS;
