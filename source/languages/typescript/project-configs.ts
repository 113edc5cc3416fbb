/** Finds the configs that a project is compiled with. Paths are relative to the project. */

import type {ProjectFiles} from '../../checks/files/project-files.js';
import {markersUpward, nearestHolding, placesUpward} from '../../checks/files/roots.js';
import {parentOf} from '../../system/paths.js';

export const TS_CONFIGS = ['tsconfig.json', 'jsconfig.json'];
export const DENO_CONFIGS = ['deno.json', 'deno.jsonc'];
/** A config in such a folder is a copy, or one that a framework writes for the real one to extend. */
const GENERATED = /(^|\/)(\.[^/]+|dist)\//;

/** A config above the project counts if some of the sources have no other. */
export function projectConfigs(files: ProjectFiles, sources: readonly string[]): string[] {
	// As for tsc, a tsconfig.json hides a jsconfig.json beside it.
	const isHidden = (config: string) =>
		config.endsWith('jsconfig.json') && files.exists(parentOf(config), 'tsconfig.json');
	const configs = files.named(TS_CONFIGS).filter(config => !isHidden(config) && !GENERATED.test(config));
	const configFolderOf = nearestHolding(configs);
	if (sources.every(path => configFolderOf(parentOf(path)) !== undefined)) return configs;
	const above = placesUpward(files, '..', ['tsconfig.json']).find(config => files.exists(config));
	return above ? [...configs, above] : configs;
}

/** A Node package with a tsconfig.json may have a deno.json too, only to be published for Deno. */
const isNodePackage = (files: ProjectFiles, folder: string): boolean =>
	files.exists(folder, 'package.json') && files.exists(folder, 'tsconfig.json');

/** Gives for a folder the outermost one of the Deno workspace that it is in, if it is Deno's. */
export function denoRootFinder(files: ProjectFiles): (folder: string) => string | undefined {
	const configs = markersUpward(files, DENO_CONFIGS).filter(config => !isNodePackage(files, parentOf(config)));
	if (configs.length === 0) return () => undefined;
	const nodeConfigs = files.named(['tsconfig.json']).filter(config => isNodePackage(files, parentOf(config)));
	const nearest = nearestHolding([...configs, ...nodeConfigs]);
	const folders = configs.map(parentOf);
	return folder => {
		const own = nearest(folder);
		if (own === undefined || !folders.includes(own)) return undefined;
		return files.foldersToTop(own).findLast(above => folders.includes(above));
	};
}
