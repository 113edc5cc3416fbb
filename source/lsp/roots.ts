/** Divides files among the folders that servers are started in. */
import {join} from 'node:path';
import {addTo} from '../base/collections.js';
import {memoized} from '../base/memo.js';
import {parentOf} from '../base/paths.js';
import {foldersUp, isOutside} from './disk.js';
import type {ProjectFiles} from './project-files.js';

const CODE = '.c .cc .cpp .cs .go .java .js .jsx .kt .php .py .rb .rs .swift .ts .tsx'.split(' ');

/** Whether the project has at least as much code in other languages as in these files. */
export function areMinority(files: ProjectFiles, paths: readonly string[]): boolean {
	const own = new Set(paths);
	return files.withExtensions(CODE).filter(path => !own.has(path)).length >= own.size;
}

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
	return folder =>
		isOutside(folder)
			? outer.find(above => above.length >= folder.length)
			: (foldersUp(folder).find(above => holders.has(above)) ?? outer[0]);
}

/** The files of these names in the project and in the folders above it. */
export function markersUpward(files: ProjectFiles, names: readonly string[]): string[] {
	const above = files.foldersToTop('..').flatMap(folder => names.map(name => join(folder, name)));
	return [...files.named(names), ...above.filter(path => files.exists(path))];
}
