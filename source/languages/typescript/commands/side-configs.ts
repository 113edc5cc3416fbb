/** Finds the configs that the project's own commands pass over, such as those of examples and playgrounds. */
import {dirname} from 'node:path';
import {projectCalls} from '../../../checks/commands/project-calls.js';
import type {ProjectFiles} from '../../../checks/files/project-files.js';
import {memoized} from '../../../system/collections.js';
import {isWithin} from '../../../system/paths.js';
import {angularBuilds} from '../../angular/builds.js';
import {configsAmong, withReferenced} from '../config-chain.js';
import {calledCompilations, compilerCalls} from './compilations.js';
import {frameworkCalls} from './framework-calls.js';

/** Commands that check the types of their folder's tsconfig.json along the way. */
const CHECKING_BUILDS: Record<string, string> = {
	next: 'build',
	nest: 'build',
	nuxi: 'typecheck',
	nuxt: 'typecheck',
	'react-scripts': 'build',
	'vue-cli-service': 'build',
};

/**
 * Where no script checks types, no config is a side config. Nor is the outermost one of a package that no script
 * above it checks, since a person would run plain `tsc` there. `configs` and the result are absolute.
 */
export function sideConfigs(files: ProjectFiles, configs: readonly string[]): Set<string> {
	const byFrameworks = ['svelte', 'astro'].flatMap(name => frameworkCalls(files, name));
	const named = configsAmong([...calledCompilations(files), ...byFrameworks]);
	if (named.length === 0) return new Set();
	const callFolders = [...compilerCalls(files).map(({folder}) => folder), ...byFrameworks.map(({root}) => root)];
	const built = projectCalls(files, ...Object.keys(CHECKING_BUILDS))
		.filter(({program, args}) => args[0] === CHECKING_BUILDS[program])
		.map(({folder}) => files.absolute(folder, 'tsconfig.json'));
	// Since version 20, Angular's tsconfig.json refers to the configs of the build and of the tests.
	const builtByAngular = angularBuilds(files).map(({config}) => files.absolute(config));
	const reachedFrom = memoized((config: string) => withReferenced({configs: [config], foreignConfigs: []}));
	const workspaces = configs.filter(config => builtByAngular.some(each => reachedFrom(config).has(each)));
	const isPassedOver = (config: string) =>
		callFolders.some(folder => isWithin(files.absolute(folder), config)) ||
		configs.some(outer => outer !== config && isWithin(dirname(outer), config));
	const plain = configs.filter(config => !isPassedOver(config));
	const used = withReferenced({configs: [...named, ...built, ...workspaces, ...plain], foreignConfigs: []});
	return new Set(configs.filter(config => !used.has(config)));
}
