/** The few paths that change when packages are installed, so that the packages themselves need no watching. */
import {readdirSync} from 'node:fs';
import {join} from 'node:path';
import type {Folder} from './folder.js';
import {childOf} from './paths.js';

const IN_NODE_MODULES = ['.package-lock.json', '.modules.yaml', '.yarn-state.yml', '.yarn-integrity'];

export const isEnvironment = (names: ReadonlySet<string>): boolean =>
	names.has('pyvenv.cfg') || names.has('conda-meta');

function sitePackages(root: string, environment: string): string[] {
	const lib = childOf(environment, 'lib');
	try {
		return readdirSync(join(root, lib))
			.filter(name => /^(python|pypy)/.test(name))
			.map(name => `${lib}/${name}/site-packages`);
	} catch {
		// The environment is still being made. Its folder is listed again until this succeeds.
		return [];
	}
}

/** `names` is what the folder holds. */
export function installMarkers(root: string, folder: Folder, names: ReadonlySet<string>): string[] {
	if (folder.parent && names.has('.git')) return [];
	const markers = isEnvironment(names) ? sitePackages(root, folder.path) : [];
	if (!names.has('node_modules') || folder.inherited.ignored) return markers;
	const modules = childOf(folder.path, 'node_modules');
	return [...markers, modules, ...IN_NODE_MODULES.map(name => `${modules}/${name}`)];
}
