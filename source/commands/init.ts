import {installHooks, removeHooks} from '../agents/claude-code/install-hooks.js';
import {keepOutOfGit} from '../agents/claude-code/keep-out-of-git.js';
import {LOCAL_SETTINGS} from '../agents/claude-code/local-settings.js';
import {fileDisablingHooks, settingsFoldersOf} from '../agents/claude-code/project-hooks.js';
import {readSettings} from '../agents/claude-code/settings-file.js';
import {localSettingsPath, userSettingsPath} from '../agents/claude-code/settings-places.js';
import {forgetStartFailure} from '../daemon/start-failures.js';
import {projectsOfRepository} from '../daemon/trees.js';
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

interface Options extends ProjectOption {
	remove?: boolean;
	global?: boolean;
	start: boolean;
}

export async function run({remove, global: isGlobal, start, ...options}: Options): Promise<void> {
	const root = isGlobal ? undefined : projectRoot(options);
	const folders = root === undefined ? [] : settingsFoldersOf(root);
	const paths = isGlobal ? [userSettingsPath()] : folders.map(localSettingsPath);
	// One that cannot be read is refused before any is changed.
	paths.forEach(readSettings);
	for (const path of paths) {
		if (remove)
			print(removeHooks(path) ? `Removed the hooks from ${path}.` : `${path} has none of sidelight's hooks.`);
		else print(installHooks(path, start) ? `Added the hooks to ${path}.` : `The hooks are already in ${path}.`);
	}
	if (remove) return;
	folders.forEach(hideFromGit);
	for (const tree of root === undefined ? [] : projectsOfRepository(root)) forgetStartFailure(tree);
	const where = isGlobal ? 'in any git repository' : 'here or in a worktree';
	print(
		start
			? `When an agent works ${where}, sidelight now starts in the background, records its edits and tells it of its errors.\n"sidelight" shows them, and "sidelight stop" ends it.`
			: 'While sidelight runs, the agent now hears of its errors after each edit.',
	);
	const disabling = fileDisablingHooks(root ?? process.cwd());
	if (disabling) inform(`No hook runs while ${disabling} has "disableAllHooks".\nTake that out.`);
}
