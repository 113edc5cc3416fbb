import {resolve} from 'node:path';
import {hookState, installHooks} from '../agents/claude-code/install-hooks.js';
import {keepOutOfGit} from '../agents/claude-code/keep-out-of-git.js';
import {LOCAL_SETTINGS} from '../agents/claude-code/local-settings.js';
import {hookSettingsPaths, settingsFoldersOf} from '../agents/claude-code/project-hooks.js';
import {localSettingsPath} from '../agents/claude-code/settings-places.js';
import {RepositoryLink} from '../daemon/repository-link.js';
import {loadConfig} from '../project/config.js';
import {UserError} from '../system/errors.js';
import {claudeDir} from '../system/places.js';
import {App} from '../ui/app.js';
import {runScreen} from '../ui/run-screen.js';
import {requireTerminal} from './needs-terminal.js';
import {projectRoot} from './project.js';
import {instanceFlags, type RunOptions} from './run-config.js';

function hasCurrentHooks(path: string): boolean {
	try {
		return ['starting', 'not-starting'].includes(hookState(path));
	} catch (error) {
		if (!(error instanceof UserError)) throw error;
		// Settings that do not parse run no hooks. Installing says what is wrong with them.
		return false;
	}
}

export async function run(dir: string | undefined, options: RunOptions): Promise<void> {
	const root = projectRoot({C: dir === undefined ? options.C : resolve(options.C ?? '.', dir)});
	requireTerminal('"sidelight watch" does the same work with no screen.');
	const flags = instanceFlags(options);
	const config = await loadConfig();
	const {bell = config.bell, ascii = config.ascii} = options;
	const repository = new RepositoryLink(root, {neededBy: 'screen', flags, config});
	const hookSettings = {
		areInstalled: () => hookSettingsPaths(root).some(hasCurrentHooks),
		install() {
			for (const folder of settingsFoldersOf(root)) {
				installHooks(localSettingsPath(folder), true);
				keepOutOfGit(folder, LOCAL_SETTINGS);
			}
		},
	};
	const props = {repository, root, claudeDir: claudeDir(), hookSettings, bell};
	await runScreen(App, props, {
		ascii,
		mouse: config.mouse,
		start: () => repository.run(),
		stop: () => repository.close(),
	});
}
