import {LOCAL_SETTINGS} from '../base/local-settings.js';
import {installHooks, removeHooks} from '../claude-code/install-hooks.js';
import {keepOutOfGit} from '../claude-code/keep-out-of-git.js';
import {settingsPath} from '../claude-code/settings-file.js';
import {inform, print} from './output.js';
import {type ProjectOption, projectRoot} from './project.js';

function hideFromGit(root: string): void {
	const outcome = keepOutOfGit(root, LOCAL_SETTINGS);
	if (outcome.kind === 'added') print(`Listed it in ${outcome.list}, so that git leaves it out.`);
	if (outcome.kind === 'failed')
		inform(`It may show in "git status": ${outcome.reason}.\nAdd it to your .gitignore.`);
	if (outcome.kind === 'committed')
		inform(
			`It is committed, and the hooks name paths on this computer.\nRun "git rm --cached ${LOCAL_SETTINGS}", then "sidelight init" again.`,
		);
}

export async function run(options: ProjectOption & {remove?: boolean}): Promise<void> {
	const root = projectRoot(options);
	const path = settingsPath(root);
	if (options.remove) {
		print(removeHooks(root) ? `Removed the hooks from ${path}.` : `${path} has none of sidelight's hooks.`);
		return;
	}
	const isNew = installHooks(root);
	print(isNew ? `Added the hooks to ${path}.` : `The hooks are already in ${path}.`);
	hideFromGit(root);
	if (isNew) print('While sidelight runs, the agent now hears of its errors after each edit.');
}
