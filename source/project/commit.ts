/** Runs the person's own `git commit`, with their editor and their hooks. */
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {stagedSince} from './git-index.js';
import {gitEnvironment, gitLine} from './run-git.js';

/** The screen comes back at once, and would hide what a hook has printed. */
const COMMIT = `git commit || { printf '\\nNo commit was made. Enter goes back. '; read -r _; exit 1; }`;

export const hasStagedChanges = (folder: string): boolean => stagedSince(folder, 'HEAD').length > 0;

/** It needs the terminal. Gives the new commit's short id and subject, if one was made. */
export async function commitStaged(folder: string): Promise<string | undefined> {
	const child = spawn('/bin/sh', ['-c', COMMIT], {cwd: folder, env: gitEnvironment(), stdio: 'inherit'});
	const [code] = await once(child, 'exit');
	return code === 0 ? gitLine(folder, 'log', '-1', '--format=%h %s', '--no-show-signature') : undefined;
}
