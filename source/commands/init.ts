import {installHooks, removeHooks} from '../agent/install-hooks.js';
import {settingsPath} from '../agent/settings-file.js';
import {print} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';

export async function run(options: ProjectOption & {remove?: boolean}): Promise<number> {
	const root = projectRoot(options);
	const path = settingsPath(root);
	if (options.remove)
		print(removeHooks(root) ? `Removed the hooks from ${path}.` : `${path} has none of sidelight's hooks.`);
	else if (installHooks(root))
		print(`Added the hooks to ${path}.\nWhile sidelight runs, the agent now hears of its errors after each edit.`);
	else print(`The hooks are already in ${path}.`);
	return 0;
}
