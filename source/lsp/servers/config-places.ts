/** Where tools look for the files that configure them or make them leave others out. */
import {homedir} from 'node:os';
import {join} from 'node:path';
import type {ProjectFiles} from '../project-files.js';

export const IGNORE_FILES = ['.gitignore', '.ignore'];

/** Absolute paths of those in the project, and of each place for one at its top and above. */
export function configPlaces(files: ProjectFiles, names: readonly string[]): string[] {
	const upward = files.foldersToTop('').flatMap(folder => names.map(name => files.absolute(folder, name)));
	return [...new Set([...upward, ...files.named(names).map(path => files.absolute(path))])].sort();
}

export const ignorePlaces = (files: ProjectFiles): string[] =>
	configPlaces(files, [...IGNORE_FILES, '.git/info/exclude']);

/** A tool's own file in the user's config folder. */
export const userConfig = (path: string): string =>
	join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), path);
