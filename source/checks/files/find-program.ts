/** Finds a server's program. Invariant: the name comes from an adapter or the user, never from a project's file. */
import {delimiter, isAbsolute, join} from 'node:path';
import {isWithin} from '../../system/paths.js';
import type {Launch} from '../servers/adapter.js';
import {ancestorsOf} from './disk.js';
import type {ProjectFiles} from './project-files.js';

const PROGRAM_FOLDERS = ['node_modules/.bin', '.venv/bin', 'venv/bin'];

/** Absolute folders from `folder` up to the project, and on to the top of the repository if the project is in one. */
export function searchFolders(files: ProjectFiles, folder: string): string[] {
	const folders = ancestorsOf(files.absolute(folder));
	const top = folders.findIndex(each => isWithin(each, files.root) && files.exists(each, '.git'));
	return top < 0 ? folders.filter(each => isWithin(files.root, each)) : folders.slice(0, top + 1);
}

export const onPath = (files: ProjectFiles, name: string): string | undefined =>
	(process.env.PATH ?? '')
		.split(delimiter)
		// A relative entry would let a project's file pass for a system program.
		.filter(folder => isAbsolute(folder))
		.map(folder => join(folder, name))
		.find(path => files.isProgram(path));

export const inProject = (files: ProjectFiles, folder: string, name: string): string | undefined =>
	searchFolders(files, folder)
		.flatMap(above => PROGRAM_FOLDERS.map(programs => join(above, programs, name)))
		.find(path => files.isProgram(path));

/** The project's own copy if it has one, else the one on PATH. */
export function findLaunch(
	files: ProjectFiles,
	folder: string,
	name: string,
	...words: string[]
): Launch | undefined {
	const own = inProject(files, folder, name);
	const program = own ?? onPath(files, name);
	return program ? {command: [program, ...words], origin: own ? 'project' : 'path'} : undefined;
}
