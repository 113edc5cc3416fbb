import {resolve} from 'node:path';
import {hookState, installHooks} from '../agent/install-hooks.js';
import {RunningInstance} from '../agent/instance.js';
import {keepOutOfGit} from '../agent/keep-out-of-git.js';
import {LOCAL_SETTINGS} from '../base/local-settings.js';
import {runFrame} from '../ui/frame/frame.js';
import {type Project, projectWorkspace} from '../ui/project/project-workspace.js';
import {requireTerminal} from './needs-terminal.js';
import {projectRoot} from './project.js';
import {type RunOptions, runConfig} from './run-config.js';

function hasHooks(root: string): boolean {
	try {
		return hookState(root) === 'installed';
	} catch {
		// Settings that do not parse run no hooks. Installing says what is wrong with them.
		return false;
	}
}

export async function run(dir: string | undefined, options: RunOptions): Promise<number> {
	const root = projectRoot({C: dir === undefined ? options.C : resolve(options.C ?? '.', dir)});
	requireTerminal('"sidelight watch" does the same work with no screen.');
	const config = await runConfig(options);
	const instance = new RunningInstance(root, config);
	const project: Project = {
		engine: instance.engine,
		hasHooks: () => hasHooks(root),
		installHooks() {
			installHooks(root);
			keepOutOfGit(root, LOCAL_SETTINGS);
		},
		start: () => instance.start({needsStore: false}),
		suspended: async isSuspended => (isSuspended ? instance.closeSocket() : instance.openSocket()),
		stop: () => instance.stop(),
	};
	await runFrame(host => projectWorkspace(host, project), config);
	return 0;
}
