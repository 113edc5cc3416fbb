/** The settings files that decide whether a project's agents have sidelight's hooks. */
import {join} from 'node:path';
import {repositoryTop} from '../../project/repository.js';
import {mainTreeOf} from '../../project/worktrees.js';
import {readJsonFile} from '../../system/json-file.js';
import {localSettingsPath, managedSettingsPath, userSettingsPath} from './settings-places.js';

/**
 * The client reads local settings at the top of the main tree, from any folder and any worktree. It also reads them in
 * the folder where it was started, and before 2.1.211 only there.
 */
export function settingsFoldersOf(root: string): string[] {
	const top = repositoryTop(root);
	const main = top === undefined ? root : (mainTreeOf(top) ?? top);
	// Hooks in the home folder's settings would not be the project's own.
	const isHome = join(main, '.claude', 'settings.json') === userSettingsPath();
	return [...new Set([isHome ? root : main, root])];
}

export const hookSettingsPaths = (root: string): string[] => [
	...settingsFoldersOf(root).map(localSettingsPath),
	userSettingsPath(),
];

/** The file that turns every hook off, if one does. Of those that say either way, the strongest counts. */
export function fileDisablingHooks(root: string): string | undefined {
	const folders = settingsFoldersOf(root);
	const shared = folders.map(folder => join(folder, '.claude', 'settings.json'));
	const paths = [managedSettingsPath(), ...folders.map(localSettingsPath), ...shared, userSettingsPath()];
	const deciding = paths.find(path => typeof readJsonFile(path)?.disableAllHooks === 'boolean');
	return deciding && readJsonFile(deciding)?.disableAllHooks ? deciding : undefined;
}
