import {resolve} from 'node:path';
import {LOCAL_SETTINGS} from '../base/local-settings.js';
import {claudeDir} from '../base/places.js';
import {TroubleError} from '../base/trouble.js';
import {hookState, installHooks} from '../claude-code/install-hooks.js';
import {keepOutOfGit} from '../claude-code/keep-out-of-git.js';
import {RunningInstance} from '../ipc/instance.js';
import {App} from '../ui/app.js';
import {runScreen} from '../ui/run-screen.js';
import {requireTerminal} from './needs-terminal.js';
import {projectRoot} from './project.js';
import {type RunOptions, runConfig} from './run-config.js';

function hasHooks(root: string): boolean {
	try {
		return hookState(root) === 'installed';
	} catch (error) {
		if (!(error instanceof TroubleError)) throw error;
		// Settings that do not parse run no hooks. Installing says what is wrong with them.
		return false;
	}
}

export async function run(dir: string | undefined, options: RunOptions): Promise<void> {
	const root = projectRoot({C: dir === undefined ? options.C : resolve(options.C ?? '.', dir)});
	requireTerminal('"sidelight watch" does the same work with no screen.');
	const config = await runConfig(options);
	const instance = new RunningInstance(root, config);
	const hookSettings = {
		areInstalled: () => hasHooks(root),
		install() {
			installHooks(root);
			keepOutOfGit(root, LOCAL_SETTINGS);
		},
	};
	const props = {engine: instance.engine, claudeDir: claudeDir(), hookSettings, bell: config.bell};
	await runScreen(App, props, {
		...config,
		start: () => instance.start({needsStore: false}),
		onSuspend: () => instance.closeSocket(),
		onResume: () => instance.openSocket(),
		stop: () => instance.stop(),
	});
}
