import {foldersUp, isOutside} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {groupByRoot, nearestHolding} from '../../checks/files/roots.js';
import {planWithoutProcess, type ServerPlan} from '../../checks/servers/adapter.js';
import {groupBy, memoized} from '../../system/collections.js';
import type {ErrorMessage} from '../../system/errors.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {plugAndPlayObstacle} from '../javascript/packages.js';
import {
	type CalledCompilation,
	commandsOf,
	distinctCompilations,
	plainCommandFor,
	plannedChain,
} from './commands/compilations.js';
import {sideConfigs} from './commands/side-configs.js';
import {type CompilerServer, serverFor, serverForCompilations} from './compiler-servers.js';
import {configsAmong, withReferenced} from './config-chain.js';
import type {Claim} from './frameworks/claims.js';
import {withGeneratedTypes} from './frameworks/generated-types.js';
import {generatorsFor} from './frameworks/generators.js';
import {bundledTypeScript, ownTypeScript, previewTypeScript} from './installations.js';
import {withMissingParts} from './missing/held-back.js';
import {needsOlderThan7, removedBefore6} from './removed-options.js';

interface Found {
	/** Those named tsconfig.json or jsconfig.json, relative to the project. */
	configs: string[];
	called: CalledCompilation[];
	claims: Claim[];
}

type Place = Pick<ServerPlan, 'root' | 'files' | 'variant' | 'isSide' | 'standsFor'>;

const reachedFrom = (configs: string[], foreignConfigs: string[] = []) => withReferenced({configs, foreignConfigs});

/** The options of these absolute configs and of those that they refer to. */
const optionsFrom = (files: ProjectFiles, configs: string[]) =>
	Array.from(reachedFrom(configs), config => plannedChain(files, config).options);

/** `unowned` are the absolute configs that have no TypeScript of their own. */
function obstacleOfBundled(files: ProjectFiles, unowned: string[]): ErrorMessage | undefined {
	const plugAndPlay = unowned.map(config => plugAndPlayObstacle(files, parentOf(config))).find(Boolean);
	const option = optionsFrom(files, unowned).map(removedBefore6).find(Boolean);
	if (plugAndPlay || !option) return plugAndPlay;
	const cause = `The config's "${option}" is gone since TypeScript 5.5; install the TypeScript that the project is written for.`;
	return {cause, nextStep: 'Or take that option out.'};
}

function sourcesOf(files: ProjectFiles, called: readonly CalledCompilation[], scripts: string[]): string[] {
	const chains = configsAmong(called).map(config => plannedChain(files, config));
	const places = [
		...chains.flatMap(({searched, named}) => [...searched, ...named]),
		...called.flatMap(({words}) => words),
	];
	const distinct = [...new Set(places)];
	return scripts.filter(path => {
		const file = files.absolute(path);
		return distinct.some(place => isWithin(place, file));
	});
}

export function planConfigs(files: ProjectFiles, found: Found, scripts: string[]): ServerPlan[] {
	const all = found.configs.map(config => files.absolute(config));
	const claimed = found.claims.flatMap(claim => claim.configs);
	const taken = new Set(found.claims.flatMap(claim => claim.called));
	const called = found.called.filter(each => !taken.has(each) && (each.config || each.words.length > 0));
	const callsOf = groupBy(called, ({config}) => config);
	const isCompiledAsIs = (config: string) => callsOf.get(config)?.some(({words}) => words.length === 0) ?? true;
	const served = all.filter(config => !claimed.includes(config) && isCompiledAsIs(config));
	const unused = sideConfigs(files, all);
	const main = served.filter(config => !unused.has(config));
	const side = served.filter(config => unused.has(config));
	const folderOf = (config: string) => files.relative(parentOf(config));

	const ownIn = memoized((folder: string) => {
		const programs = called.filter(each => each.folder === folder).map(({program}) => program);
		const isForPreview = programs.length > 0 && programs.every(program => program === 'tsgo');
		return (isForPreview ? previewTypeScript(files, folder) : undefined) ?? ownTypeScript(files, folder);
	});
	const withoutOwn = (configs: string[]) => configs.filter(config => !ownIn(folderOf(config)));
	const needsOlder = optionsFrom(files, withoutOwn([...served, ...configsAmong(called)])).some(needsOlderThan7);
	const bundled = bundledTypeScript(needsOlder ? 'typescript-6' : 'typescript');
	const installationIn = (folder: string) => ownIn(folder) ?? bundled;
	const outermostWithSameVersion = (folder: string) =>
		foldersUp(isOutside(folder) ? '' : folder).findLast(
			above => installationIn(above)?.version === installationIn(folder)?.version,
		) ?? folder;

	function planOf(place: Place, configs: string[], server: CompilerServer): ServerPlan {
		const obstacle = obstacleOfBundled(files, withoutOwn(configs));
		if (obstacle)
			return {...planWithoutProcess(place.root, place.files, {...obstacle, isNotice: place.isSide}), ...place};
		const generators = generatorsFor(files, configs);
		return {
			...place,
			...server,
			identity: JSON.stringify([server.identity, generators.map(each => [each.root, each.command, each.users])]),
			createChecker: context =>
				withGeneratedTypes(context, generators, inner => withMissingParts(inner, files, server.createChecker)),
		};
	}

	const configFolderOf = nearestHolding(found.configs);
	const scriptsByFolder = groupByRoot(scripts, configFolderOf);
	const loadedAsMain = reachedFrom(main, claimed);

	function planServed(configs: string[], isSide: boolean): ServerPlan[] {
		const byRoot = groupBy(configs, config => outermostWithSameVersion(folderOf(config)));
		return Array.from(byRoot, ([root, own]) => {
			const others = [...all, ...claimed, ...(isSide ? loadedAsMain : [])].filter(config => !own.includes(config));
			const configSet = {configs: own.toSorted(), foreignConfigs: [...new Set(others)].sort()};
			const calls = [...withReferenced(configSet)].flatMap(config => callsOf.get(config) ?? []);
			const plain = own.filter(config => !callsOf.has(config)).map(config => plainCommandFor('tsc', files, config));
			const standsFor = [...(isSide ? [] : commandsOf(calls.filter(({words}) => words.length === 0))), ...plain];
			const sources = own.flatMap(config => scriptsByFolder.get(folderOf(config)) ?? []);
			const place = {root, files: sources, standsFor, ...(isSide && {variant: 'side', isSide})};
			return planOf(place, own, serverFor(installationIn(root), configSet));
		});
	}

	const foreignConfigs = [...new Set([...loadedAsMain, ...claimed])].sort();
	const remaining = called.filter(({config = '', words}) => words.length > 0 || !foreignConfigs.includes(config));
	const byScripts = Array.from(
		groupBy(remaining, ({folder}) => outermostWithSameVersion(folder)),
		([root, own]) => {
			const place = {root, files: sourcesOf(files, own, scripts), variant: 'scripts', standsFor: commandsOf(own)};
			const server = serverForCompilations(files, installationIn(root), distinctCompilations(own), foreignConfigs);
			return planOf(place, configsAmong(own), server);
		},
	);
	return [...planServed(main, false), ...byScripts, ...planServed(side, true)];
}
