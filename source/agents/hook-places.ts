/** Where a client's hooks are, and where the person has asked for them. */

import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {folderIdentity} from '../project/project-record.js';
import {projectRepositoryTop} from '../project/repository.js';
import {commonFolderOf, linkedTreesOf, mainTreeOf} from '../project/worktrees.js';
import {readJsonFile, removeFile, writeJsonFile} from '../system/json-file.js';
import {fingerprint, stateDir} from '../system/places.js';
import {realPath} from '../system/real-path.js';
import type {AgentAdapter} from './adapter.js';

export const userFolderOf = (client: AgentAdapter): string => client.settings.userFolder?.() ?? client.home();
export const userSettingsOf = (client: AgentAdapter): string =>
	join(userFolderOf(client), client.settings.userFile);
export const projectSettingsOf = ({settings}: AgentAdapter, folder: string): string =>
	join(folder, settings.projectFile);
export const hookFoldersOf = ({settings}: AgentAdapter, root: string): string[] =>
	settings.foldersFor?.(root) ?? [root];

/** For a client that needs settings in each worktree: the top of every one, and the project's own folder. */
export function topsAndOwn(root: string): string[] {
	const top = projectRepositoryTop(root);
	const tops =
		top === undefined ? [] : [mainTreeOf(top) ?? [], linkedTreesOf(top).filter(existsSync).map(realPath)];
	return [...new Set([...tops.flat(), root])];
}

/** What `init` did in one repository. It is kept outside, since whatever wipes out the hooks would take it along. */
type HookRecord = {identity?: string; starts: boolean; folders: string[]};

function recordPlace(client: AgentAdapter, root: string): {path: string; identity: string | undefined} {
	const top = projectRepositoryTop(root);
	const shared = top === undefined ? root : commonFolderOf(top);
	return {
		path: join(stateDir(), 'hooked', `${fingerprint(shared)}-${client.name}.json`),
		identity: folderIdentity(shared),
	};
}

export function hookRecordOf(client: AgentAdapter, root: string): HookRecord | undefined {
	const {path, identity} = recordPlace(client, root);
	const record = readJsonFile(path) as HookRecord | undefined;
	return record?.identity === identity ? record : undefined;
}

export function noteHooked(client: AgentAdapter, root: string, folders: readonly string[], starts: boolean): void {
	const {path, identity} = recordPlace(client, root);
	const earlier = hookRecordOf(client, root)?.folders.filter(existsSync) ?? [];
	writeJsonFile(path, {identity, starts, folders: [...new Set([...earlier, ...folders])]} satisfies HookRecord);
}

export const noteUnhooked = (client: AgentAdapter, root: string): void =>
	removeFile(recordPlace(client, root).path);
