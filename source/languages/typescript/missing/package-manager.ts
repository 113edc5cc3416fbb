/** Words the commands of a package's manager, which the nearest lock file gives away. Paths are absolute. */
import {existsSync} from 'node:fs';
import {join, relative} from 'node:path';
import {jsonTable} from '../../../checks/files/config-text.js';
import {ancestorsOf, textAt} from '../../../checks/files/disk.js';

const MANAGERS = {
	'pnpm-lock.yaml': 'pnpm',
	'pnpm-workspace.yaml': 'pnpm',
	'yarn.lock': 'yarn',
	'bun.lock': 'bun',
	'bun.lockb': 'bun',
	'package-lock.json': 'npm',
};

function isWorkspaceTop(folder: string): boolean {
	const {workspaces} = jsonTable(textAt(join(folder, 'package.json')));
	return workspaces !== undefined || existsSync(join(folder, 'pnpm-workspace.yaml'));
}

const managerIn = (folder: string) =>
	Object.entries(MANAGERS).find(([name]) => existsSync(join(folder, name)))?.[1];

const nearestManager = (folder: string): string => ancestorsOf(folder).map(managerIn).find(Boolean) ?? 'npm';

const RUNNERS: Record<string, string> = {pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx'};

/** How to run an installed program there. `npx` can refuse another manager's workspace. */
export const runnerIn = (folder: string): string => RUNNERS[nearestManager(folder)] ?? 'npx';

/** As in: run "pnpm run build" in packages/api. */
export function managerStep(project: string, folder: string, words: string): string {
	const place = relative(project, folder);
	return `run "${nearestManager(folder)} ${words}"${place ? ` in ${place}` : ''}`;
}

/** A workspace is installed from its top. */
export function installStep(project: string, folder: string): string {
	const top = managerIn(folder) ? folder : ancestorsOf(folder).find(isWorkspaceTop);
	return managerStep(project, top ?? folder, 'install');
}
