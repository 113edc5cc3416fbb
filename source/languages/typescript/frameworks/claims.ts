/** Which TypeScript configs a framework's checker takes over from plain TypeScript. */

import type {ProjectFiles} from '../../../checks/files/project-files.js';
import {groupByRoot, nearestHolding} from '../../../checks/files/roots.js';
import {isWithin, parentOf} from '../../../system/paths.js';
import {dependsOn, type InstalledPackage, installedPackage, majorOf} from '../../javascript/packages.js';
import type {CalledCompilation} from '../commands/compilations.js';
import {calledCompilations, plannedChain} from '../commands/compilations.js';
import {type FrameworkCall, frameworkCalls} from '../commands/framework-calls.js';
import {configsAmong, withReferenced} from '../config-chain.js';
import {projectConfigs} from '../project-configs.js';
import {FRAMEWORKS, type Framework} from './components.js';

/** A folder with a framework's components. */
export interface Claim {
	framework: Framework;
	root: string;
	components: string[];
	checker: InstalledPackage | undefined;
	/** Absolute paths. Empty when no config takes in the components. */
	configs: string[];
	/** The scripts' calls of the compiler that its checker stands for. */
	called: CalledCompilation[];
}

/** On TypeScript 7, svelte-check gives no type errors unless `js` is among its sources. */
function leavesTypesToCompiler(files: ProjectFiles, {config, flags}: FrameworkCall): boolean {
	const sources = flags.last('diagnostic-sources');
	if (!sources || sources.split(',').some(source => source.trim() === 'js')) return false;
	return calledCompilations(files).some(called => called.config === config);
}

function claimedConfigs(files: ProjectFiles, claim: Omit<Claim, 'configs' | 'called'>, all: string[]): string[] {
	const {framework, root, components} = claim;
	const calls = frameworkCalls(files, framework.name).filter(call => call.root === root);
	if (calls.length > 0) {
		const typeChecks = calls.filter(call => !leavesTypesToCompiler(files, call));
		const configs = configsAmong(typeChecks);
		return framework.name === 'svelte' ? configs : [...withReferenced({configs, foreignConfigs: []})];
	}
	const own = all.find(config => parentOf(config) === root);
	if (own === undefined) return [];
	const foreignConfigs = all.filter(config => config !== own).map(config => files.absolute(config));
	const reached = [...withReferenced({configs: [files.absolute(own)], foreignConfigs})];
	const including = reached.filter(config => {
		const {searched} = plannedChain(files, config);
		return components.some(path => searched.some(folder => isWithin(folder, files.absolute(path))));
	});
	const isDeclared = [framework.checker, 'nuxt'].some(name => dependsOn(files, root, name));
	if (including.length === 0 && !isDeclared) return [];
	// svelte-check reads one config, and follows no references.
	return framework.name === 'svelte' ? [...including, ...reached].slice(0, 1) : reached;
}

function claimsOf(files: ProjectFiles, framework: Framework): Claim[] {
	const components = files.withExtensions([`.${framework.name}`]);
	if (components.length === 0) return [];
	const configs = projectConfigs(files, components);
	const configFolderOf = nearestHolding(configs);
	const packageOf = nearestHolding(files.named(['package.json']));
	const byRoot = groupByRoot(components, folder => configFolderOf(folder) ?? packageOf(folder) ?? '');
	// A package with the checker and no components of its own may import those of others.
	for (const root of configs.map(parentOf))
		if (!byRoot.has(root) && dependsOn(files, root, framework.checker)) byRoot.set(root, []);
	return Array.from(byRoot, ([root, own]) => {
		const found = installedPackage(files, root, framework.checker);
		const checker = found && majorOf(found) >= framework.leastVersion ? found : undefined;
		const claim = {framework, root, components: own, checker};
		const claimed = checker ? claimedConfigs(files, claim, configs) : [];
		function isTaken({config = '', words, program, folder}: CalledCompilation): boolean {
			if (framework.name !== 'vue') return words.length === 0 && claimed.includes(config);
			const isInRoot = (configFolderOf(folder) ?? packageOf(folder) ?? '') === root;
			return (
				claimed.includes(config) ||
				(!!checker && program === 'vue-tsc' && isInRoot && (!!config || words.length > 0))
			);
		}
		return {...claim, configs: claimed, called: calledCompilations(files).filter(isTaken)};
	});
}

export const claimsIn = (files: ProjectFiles, disabled: readonly string[]): Claim[] =>
	FRAMEWORKS.filter(({name}) => !disabled.includes(name)).flatMap(framework => claimsOf(files, framework));
