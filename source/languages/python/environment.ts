import {dirname, join} from 'node:path';
import {inProject} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';

/** The interpreter of the activated environment, or else of the project's own. */
export function pythonFor(files: ProjectFiles, folder: string): string | undefined {
	const activated = process.env.VIRTUAL_ENV && join(process.env.VIRTUAL_ENV, 'bin/python');
	return activated && files.isProgram(activated) ? activated : inProject(files, folder, 'python');
}

export const environmentOf = (python: string): string => dirname(dirname(python));
