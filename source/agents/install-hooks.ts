/** Adds and removes a client's hooks: in a project's settings or, without one, in the user's. */

import {existsSync} from 'node:fs';
import type {Exclusion} from '../project/keep-out-of-git.js';
import {keepOutOfGit} from '../project/keep-out-of-git.js';
import type {AgentAdapter} from './adapter.js';
import {canRun} from './hook-command.js';
import {hookFoldersOf, noteHooked, noteUnhooked, projectSettingsOf, userSettingsOf} from './hook-places.js';
import {CLIENTS} from './registry.js';
import {mentionsOurHooks, withSettings, writeSettings} from './settings-file.js';

/** `outdated` hooks were written by another install or version of sidelight or Node, and `broken` ones find none to run. */
export type HookState = 'starting' | 'not-starting' | 'outdated' | 'broken' | 'absent';

export function hookState({settings}: AgentAdapter, path: string): HookState {
	return withSettings(path, text => {
		const commands = settings.commandsIn(text);
		if (commands.length === 0) return 'absent';
		if (settings.withHooks(text, true) === text) return 'starting';
		if (settings.withHooks(text, false) === text) return 'not-starting';
		return commands.every(canRun) ? 'outdated' : 'broken';
	});
}

/** The files that can hold hooks for the agents in a project. */
export const settingsPathsOf = (client: AgentAdapter, root: string): string[] => [
	...hookFoldersOf(client, root).map(folder => projectSettingsOf(client, folder)),
	userSettingsOf(client),
];

export interface SettingsChange {
	path: string;
	hasChanged: boolean;
	exclusion?: Exclusion;
}

/** A file that cannot be read is refused before any is changed. */
function rewrite(
	client: AgentAdapter,
	root: string | undefined,
	change: (text: string) => string,
	beforeWriting?: () => void,
): SettingsChange[] {
	const paths =
		root === undefined
			? [userSettingsOf(client)]
			: hookFoldersOf(client, root).map(folder => projectSettingsOf(client, folder));
	const drafts = paths.map(path => withSettings(path, text => ({path, text, next: change(text)})));
	beforeWriting?.();
	for (const {path, text, next} of drafts) if (next !== text) writeSettings(path, next);
	return drafts.map(({path, text, next}) => ({path, hasChanged: next !== text}));
}

export function installHooks(client: AgentAdapter, root: string | undefined, starts: boolean): SettingsChange[] {
	const changes = rewrite(client, root, text => client.settings.withHooks(text, starts));
	if (root === undefined) return changes;
	const folders = hookFoldersOf(client, root);
	noteHooked(client, root, folders, starts);
	return changes.map((change, at) => ({
		...change,
		exclusion: keepOutOfGit(folders[at] ?? root, client.settings.projectFile),
	}));
}

export function removeHooks(client: AgentAdapter, root: string | undefined): SettingsChange[] {
	// First, or a running instance would put them back.
	const forget = () => root !== undefined && noteUnhooked(client, root);
	const changes = rewrite(client, root, client.settings.withoutHooks, forget);
	forget();
	return changes;
}

/** The first client, and each other one that has been used on this machine or has hooks for this project. */
export function usualClients(root?: string): AgentAdapter[] {
	const isHooked = (client: AgentAdapter) =>
		root !== undefined && settingsPathsOf(client, root).some(mentionsOurHooks);
	return CLIENTS.filter((client, at) => at === 0 || existsSync(client.home()) || isHooked(client));
}
