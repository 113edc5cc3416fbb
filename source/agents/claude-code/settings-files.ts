/** Which settings files Claude Code reads, and what they say about hooks. */

import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {projectRepositoryTop} from '../../project/repository.js';
import {linkedTreesOf, mainTreeOf} from '../../project/worktrees.js';
import type {ErrorMessage} from '../../system/errors.js';
import {asFields, asList} from '../../system/fields.js';
import {namesIn} from '../../system/folder-names.js';
import {readJsonFile} from '../../system/json-file.js';
import {realPath} from '../../system/real-path.js';
import {isOurCommand} from '../hook-command.js';
import {claudeDir} from './home.js';

export const LOCAL_SETTINGS = '.claude/settings.local.json';
const SHARED_SETTINGS = '.claude/settings.json';
export const USER_SETTINGS = 'settings.json';

const MANAGED_FOLDER =
	process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

/**
 * The client reads local settings at the top of the main tree, from any folder and any worktree. It also reads them in
 * the folder where it was started. Before 2.1.211, and in a bare repository's worktrees, it reads them only there.
 */
export function foldersFor(root: string): string[] {
	const top = projectRepositoryTop(root);
	if (top === undefined) return [root];
	const main = mainTreeOf(top);
	const trees = main === undefined ? linkedTreesOf(top).filter(existsSync).map(realPath) : [main];
	return [...new Set([...trees, root])];
}

/** An organisation's own, strongest first: those from its server, then its drop-in files, then its main one. */
function managedFiles(folder: string): string[] {
	const dropIns = namesIn(join(folder, 'managed-settings.d')).filter(name => /^[^.].*\.json$/.test(name));
	return [
		join(claudeDir(), 'remote-settings.json'),
		...dropIns
			.sort()
			.reverse()
			.map(name => join(folder, 'managed-settings.d', name)),
		join(folder, 'managed-settings.json'),
	];
}

/** The person's and the project's, strongest first. */
function ownFiles(root: string): string[] {
	const top = projectRepositoryTop(root);
	const folders = [...new Set([root, top ?? root, (top && mainTreeOf(top)) ?? root])];
	const inFolders = (name: string) => folders.map(folder => join(folder, name));
	return [...inFolders(LOCAL_SETTINGS), ...inFolders(SHARED_SETTINGS), join(claudeDir(), USER_SETTINGS)];
}

export function obstacle(root: string, managedFolder = MANAGED_FOLDER): ErrorMessage | undefined {
	const managed = managedFiles(managedFolder);
	const switches = {
		disableAllHooks: [...managed, ...ownFiles(root)],
		allowManagedHooksOnly: managed,
		strictPluginOnlyCustomization: managed,
	};
	for (const [name, files] of Object.entries(switches)) {
		// Of the files that say either way, the strongest counts.
		const path = files.find(each => readJsonFile(each)?.[name] !== undefined) ?? '';
		const value = readJsonFile(path)?.[name];
		if (value !== true && !asList(value).includes('hooks')) continue;
		const nextStep = managed.includes(path)
			? 'Ask whoever manages that file. Meanwhile, keep "sidelight" open to record and check.'
			: 'Take that out.';
		return {cause: `No hook runs, because ${path} has "${name}".`, nextStep};
	}
	return undefined;
}

function matches(matcher: unknown, tool: string): boolean {
	try {
		return typeof matcher !== 'string' || matcher === '*' || new RegExp(matcher).test(tool);
	} catch (error) {
		if (error instanceof SyntaxError) return false;
		throw error;
	}
}

/** Whether a hook other than sidelight's runs after a call of this tool. */
export function hasOtherHooks(folder: string, tool: string): boolean {
	const files = [...ownFiles(folder), ...managedFiles(MANAGED_FOLDER)];
	const groups = files.flatMap(path => asList(asFields(readJsonFile(path)?.hooks).PostToolUse)).map(asFields);
	return groups.some(
		({matcher, hooks}) =>
			matches(matcher, tool) && asList(hooks).some(hook => !isOurCommand(asFields(hook).command)),
	);
}
