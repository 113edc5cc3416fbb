/** Finds Biome's configs, and the other files that its results depend on. */
import {resolve} from 'node:path';
import {jsonTable, stringsIn, tablesIn} from '../../checks/files/config-text.js';
import {isOutside} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {markersUpward} from '../../checks/files/roots.js';
import type {Fields} from '../../system/fields.js';
import {parentOf} from '../../system/paths.js';
import {reachable} from '../../system/reachable.js';
import {placesOfBase} from '../typescript/config-chain.js';

export const BIOME_CONFIGS = ['biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc'];
/** In `extends`, this stands for the outermost config. */
const ROOT_CONFIG = '//';

/** A nested config belongs to the next one up, and any other ends the search. */
export function configsInEffect(files: ProjectFiles): string[] {
	const found = markersUpward(files, BIOME_CONFIGS);
	const isNested = (config: string) => {
		const settings = jsonTable(files.text(config));
		return settings.root === false || settings.extends === ROOT_CONFIG;
	};
	const fromTop = [...found.filter(config => parentOf(config) === ''), ...found.filter(isOutside)];
	const last = fromTop.findIndex(config => !isNested(config));
	const upward = last < 0 ? fromTop : fromTop.slice(0, last + 1);
	return [...found.filter(config => !isOutside(config)), ...upward.filter(isOutside)];
}

/** The configs and every place where one that they extend may be. The result's paths are absolute. */
export function withExtended(files: ProjectFiles, found: string[]): string[] {
	const placesOfBases = (config: string) =>
		stringsIn(jsonTable(files.text(config)).extends)
			.filter(name => name !== ROOT_CONFIG)
			.flatMap(name => [...placesOfBase(name, config), resolve(config, '..', name)]);
	const own = found.map(config => files.absolute(config));
	return [...reachable(own, placesOfBases)].sort();
}

/** A config's own settings, and each of its overrides. */
export function sectionsOf(files: ProjectFiles, config: string): Fields[] {
	const settings = jsonTable(files.text(config));
	return [settings, ...tablesIn(settings.overrides)];
}

/** The absolute paths of the plugins that a config names. */
export const pluginsOf = (files: ProjectFiles, config: string): string[] =>
	sectionsOf(files, config)
		.flatMap(({plugins}) => [...stringsIn(plugins), ...tablesIn(plugins).flatMap(({path}) => stringsIn(path))])
		.map(path => resolve(config, '..', path));
