import {createRequire} from 'node:module';
import {delimiter, dirname, join} from 'node:path';
import {inProject} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';

/** The interpreter of the activated environment, or else of the project's own. */
export function pythonFor(files: ProjectFiles, folder: string): string | undefined {
	const activated = process.env.VIRTUAL_ENV && join(process.env.VIRTUAL_ENV, 'bin/python');
	return activated && files.isProgram(activated) ? activated : inProject(files, folder, 'python');
}

export const environmentOf = (python: string): string => dirname(dirname(python));

const folderOf = (module: string): string => dirname(createRequire(import.meta.url).resolve(`#dist/${module}`));

/** The variables for a checker that runs Python. `modules` are sidelight's own, and come before all others. */
export function pythonVariables(copyTop: string | undefined, modules: string[] = []): Record<string, string> {
	const own = copyTop ? [...modules, 'python-in-copy/sitecustomize.py'] : modules;
	const folders = [...own.map(folderOf), process.env.PYTHONPATH].filter(Boolean);
	return {
		PYTHONDONTWRITEBYTECODE: '1',
		...(folders.length > 0 && {PYTHONPATH: folders.join(delimiter)}),
		...(copyTop && {SIDELIGHT_COPY: copyTop}),
	};
}
