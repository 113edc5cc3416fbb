/** Adds and removes a client's hooks: in a project's settings or, without one, in the user's. */

import {existsSync} from 'node:fs';
import type {Exclusion} from '../project/keep-out-of-git.js';
import {isCommitted, keepOutOfGit, letIntoGit} from '../project/keep-out-of-git.js';
import type {AgentAdapter} from './adapter.js';
import {canRun, isRunnable} from './hook-command.js';
import {
	hookFoldersOf,
	noteHooked,
	noteUnhooked,
	projectSettingsOf,
	userFolderOf,
	userSettingsOf,
} from './hook-places.js';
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
	/** A file that is `committed` is left alone, since the hooks name paths on this computer. */
	outcome: 'changed' | 'unchanged' | 'committed';
	exclusion?: Exclusion;
}

/** A file that cannot be read is refused before any is changed. With no `folders`, it is the user's. */
function rewrite(
	client: AgentAdapter,
	folders: readonly string[] | undefined,
	change: (text: string) => string,
	beforeWriting?: () => void,
): SettingsChange[] {
	const places = folders?.map(top => ({top, path: projectSettingsOf(client, top)})) ?? [
		{top: userFolderOf(client), path: userSettingsOf(client)},
	];
	const drafts = places.map(place => withSettings(place.path, text => ({...place, text, next: change(text)})));
	beforeWriting?.();
	for (const {path, top, text, next} of drafts) if (next !== text) writeSettings(path, next, top);
	return drafts.map(({path, text, next}) => ({path, outcome: next === text ? 'unchanged' : 'changed'}));
}

export function installHooks(client: AgentAdapter, root: string | undefined, starts: boolean): SettingsChange[] {
	const {projectFile, withHooks} = client.settings;
	if (root === undefined) return rewrite(client, undefined, text => withHooks(text, starts));
	const all = hookFoldersOf(client, root);
	const committed = all.filter(folder => isCommitted(folder, projectFile));
	const folders = all.filter(folder => !committed.includes(folder));
	const changes = rewrite(client, folders, text => withHooks(text, starts));
	if (folders.length > 0) noteHooked(client, root, folders, starts);
	return [
		...changes.map((change, at) => ({...change, exclusion: keepOutOfGit(folders[at] ?? root, projectFile)})),
		...committed.map(folder => ({path: projectSettingsOf(client, folder), outcome: 'committed' as const})),
	];
}

export function removeHooks(client: AgentAdapter, root: string | undefined): SettingsChange[] {
	const {projectFile, withoutHooks, isPersonal} = client.settings;
	if (root === undefined) return rewrite(client, undefined, withoutHooks);
	const folders = hookFoldersOf(client, root);
	// First, or a running instance would put them back.
	const changes = rewrite(client, folders, withoutHooks, () => noteUnhooked(client, root));
	noteUnhooked(client, root);
	if (!isPersonal) for (const folder of folders) letIntoGit(folder, projectFile);
	return changes;
}

/** The first client, and each other one that is installed, has been used on this machine or has hooks for this project. */
export function usualClients(root?: string): AgentAdapter[] {
	const isHooked = (client: AgentAdapter) =>
		root !== undefined && settingsPathsOf(client, root).some(mentionsOurHooks);
	const isInstalled = (client: AgentAdapter) =>
		existsSync(client.home()) || existsSync(userFolderOf(client)) || isRunnable(client.name);
	return CLIENTS.filter((client, at) => at === 0 || isInstalled(client) || isHooked(client));
}
