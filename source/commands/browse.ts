import {browserThread} from '../agents/browser-thread.js';
import {BrowseApp} from '../ui/browse-app.js';
import {runScreen} from '../ui/run-screen.js';
import {requireTerminal} from './needs-terminal.js';
import {projectRoot} from './project.js';
import {type RunOptions, runConfig} from './run-config.js';

export async function run(target: string | undefined, options: RunOptions): Promise<void> {
	const root = projectRoot(options);
	requireTerminal('"sidelight sessions" and "sidelight export" work without one.');
	await runScreen(BrowseApp, {startBrowser: browserThread(root), root, target}, await runConfig(options));
}
