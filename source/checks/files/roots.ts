/** Where tools look for their configs, and so which folders their servers are started in. */
import {homedir} from 'node:os';
import {join} from 'node:path';
import {addTo, memoized} from '../../system/collections.js';
import {parentOf} from '../../system/paths.js';
import {foldersUp, isOutside} from './disk.js';
import type {ProjectFiles} from './project-files.js';

/** Groups files by the root that `rootOf` gives for their folder, leaving out those with none. */
export function groupByRoot(
	paths: readonly string[],
	rootOf: (folder: string) => string | undefined,
): Map<string, string[]> {
	const rootOfFolder = memoized(rootOf);
	const groups = new Map<string, string[]>();
	for (const path of paths) {
		const root = rootOfFolder(parentOf(path));
		if (root !== undefined) addTo(groups, root, path);
	}
	return groups;
}

/** Gives for a folder the nearest one at or above it that holds one of these files. */
export function nearestHolding(markers: readonly string[]): (folder: string) => string | undefined {
	const holders = new Set(markers.map(parentOf));
	const outer = [...holders].filter(isOutside).sort((a, b) => a.length - b.length);
	return folder => {
		// Above the project, a longer path such as `../..` is further up.
		if (isOutside(folder)) return outer.find(above => above.length >= folder.length);
		return foldersUp(folder).find(above => holders.has(above)) ?? outer[0];
	};
}

/** Each place for a file of these names, in the folder and above it. */
export const placesUpward = (files: ProjectFiles, folder: string, names: readonly string[]): string[] =>
	files.foldersToTop(folder).flatMap(above => names.map(name => join(above, name)));

/** The files of these names in the project and in the folders above it. */
export const markersUpward = (files: ProjectFiles, names: readonly string[]): string[] => [
	...files.named(names),
	...placesUpward(files, '..', names).filter(path => files.exists(path)),
];

export const IGNORE_FILES = ['.gitignore', '.ignore'];

/** Absolute paths of the project's files of these names, and of each place for one at its top and above. */
export function configPlaces(files: ProjectFiles, names: readonly string[]): string[] {
	const places = new Set([...placesUpward(files, '', names), ...files.named(names)]);
	return Array.from(places, path => files.absolute(path)).sort();
}

export const ignorePlaces = (files: ProjectFiles): string[] =>
	configPlaces(files, [...IGNORE_FILES, '.git/info/exclude']);

/** A tool's own file in the user's config folder. */
export const userConfig = (path: string): string =>
	join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), path);
