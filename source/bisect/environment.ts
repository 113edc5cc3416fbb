/** The environment for a command in the copy: it leads there, and keeps tools from writing to what is shared. */
import {readFileSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {unlessSystemError} from '../system/errors.js';
import {namesIn} from '../system/folder-names.js';
import {isWithin} from '../system/paths.js';
import {realPath} from '../system/real-path.js';
import {intoCopy} from './clone-project.js';

const FOR_A_COPY = {
	// Python trusts bytecode whose source has the same size and second, which two versions often have.
	PYTHONDONTWRITEBYTECODE: '1',
	// These two would reinstall into the shared packages, and point them at the copy.
	UV_NO_SYNC: '1',
	pnpm_config_verify_deps_before_run: 'false',
	// A daemon would leave the process group, and outlive the run.
	TURBO_DAEMON: 'false',
	NX_DAEMON: 'false',
};

/** The project's folders that an editable install has put on Python's path. */
function editableFolders(environment: string, root: string): string[] {
	const sites = namesIn(join(environment, 'lib')).map(python => join(environment, 'lib', python, 'site-packages'));
	const files = sites.flatMap(site =>
		namesIn(site).flatMap(name => (name.endsWith('.pth') ? join(site, name) : [])),
	);
	const lines = files.flatMap(file => unlessSystemError(() => readFileSync(file, 'utf8').split(/\r?\n/)) ?? []);
	return lines
		.filter(line => line.startsWith('/'))
		.map(line => realPath(line.trim()))
		.filter(path => isWithin(root, path));
}

export function environmentFor(
	root: string,
	copy: string,
	pythonEnvironments: readonly string[],
): NodeJS.ProcessEnv {
	const {VIRTUAL_ENV, CONDA_PREFIX, PYTHONPATH} = process.env;
	const environments = [...pythonEnvironments, VIRTUAL_ENV ?? [], CONDA_PREFIX ?? []].flat();
	const pythonPath = [PYTHONPATH ?? [], ...environments.map(each => editableFolders(each, root))]
		.flat()
		.join(delimiter);
	const variables = Object.entries({...process.env, ...(pythonPath && {PYTHONPATH: pythonPath})});
	const redirect = (value = '') =>
		value
			.split(delimiter)
			.map(path => intoCopy(path, root, copy))
			.join(delimiter);
	return {...Object.fromEntries(variables.map(([name, value]) => [name, redirect(value)])), ...FOR_A_COPY};
}
