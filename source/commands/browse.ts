import {browserWorkspace} from '../ui/browser-workspace.js';
import {runFrame} from '../ui/frame/frame.js';
import {requireTerminal} from './needs-terminal.js';
import {projectRoot} from './project.js';
import {type RunOptions, runConfig} from './run-config.js';

export async function run(target: string | undefined, options: RunOptions): Promise<number> {
	const root = projectRoot(options);
	requireTerminal('"sidelight sessions" and "sidelight export" work without one.');
	await runFrame(host => browserWorkspace(host, root, target), await runConfig(options));
	return 0;
}
