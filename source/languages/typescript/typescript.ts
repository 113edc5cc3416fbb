/** TypeScript and JavaScript: one process for each TypeScript that the project's configs compile with. */
import {extname} from 'node:path';
import {foldersUp, isOutside} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {groupByRoot, nearestHolding} from '../../checks/files/roots.js';
import {
	type CheckerContext,
	planWithoutProcess,
	type ServerAdapter,
	type ServerPlan,
} from '../../checks/servers/adapter.js';
import {PULL_CAPABILITIES} from '../../checks/toolkit/diagnostics.js';
import {type HoldBackRule, withHeldBackProblems} from '../../checks/toolkit/held-back-problems.js';
import {memoized} from '../../system/collections.js';
import type {ErrorMessage} from '../../system/errors.js';
import {parentOf} from '../../system/paths.js';
import {plugAndPlayObstacle} from '../javascript/packages.js';
import {SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {areMinority} from '../minority.js';
import {type ConfigSet, configChain, withReferenced} from './config-chain.js';
import {claimsIn} from './frameworks/claims.js';
import {COMPONENT_LANGUAGE_IDS} from './frameworks/components.js';
import {withGeneratedTypes} from './frameworks/generated-types.js';
import {generatorsIn} from './frameworks/generators.js';
import {
	bundledTypeScript,
	type Installation,
	languageServerScript,
	nativeProgram,
	ownTypeScript,
	tsserverOf,
} from './installations.js';
import {NATIVE_SETTINGS, nativeChecker} from './native/native-checker.js';
import {nativePullChecker} from './native/native-pull-checker.js';
import {DENO_CONFIGS, denoRootFinder, projectConfigs, TS_CONFIGS} from './project-configs.js';
import {needsOlderThan7, removedBefore6} from './removed-options.js';
import {tsserverSetup} from './tsserver/tsserver.js';
import {tsserverChecker} from './tsserver/tsserver-checker.js';
import {typescriptChecker} from './typescript-checker.js';

const BUILT_OR_BORROWED = /(^|\/)(\.[^/]+|dist|build|out|coverage|target|vendor)\/|\.min\.js$/;

/** Ways of saying that a module, its types or one of its exports is missing. */
const UNREADABLE_IMPORT = [2305, 2307, 2614, 2882, 6263, 7016];

/** Without the framework's checker, TypeScript cannot see into a component, and says that it or its exports are missing. */
const COMPONENT_IMPORTS: HoldBackRule = {
	reason:
		'it imports components, which only vue-tsc, svelte-check or @astrojs/check can read; "sidelight doctor" says what to install',
	paths: [],
	covers: (_, {code, message}) =>
		UNREADABLE_IMPORT.includes(Number(code)) && /\.(vue|svelte|astro)['"]/.test(message),
};

/** The program API changes between minor versions and previews, and sidelight speaks only that of its own TypeScript. */
const apiOf = (installation: Installation | undefined) => installation?.version.replace(/\.\d+$/, '');

function serverFor(
	installation: Installation | undefined,
	configSet: ConfigSet,
): Omit<ServerPlan, 'root' | 'files'> {
	const identity = JSON.stringify([installation, configSet]);
	const tsserver = installation && tsserverOf(installation);
	if (installation && tsserver) {
		const script = languageServerScript();
		return {
			launch: script ? {command: [process.execPath, script, '--stdio'], origin: installation.origin} : undefined,
			identity,
			setup: () => tsserverSetup(tsserver),
			createChecker: context =>
				typescriptChecker(context, configSet, inner => tsserverChecker(inner, configSet, installation)),
		};
	}
	const program = installation && nativeProgram(installation);
	const byApi = (context: CheckerContext) => nativeChecker(context, configSet);
	const byPull = (context: CheckerContext) => nativePullChecker(context, configSet, program ?? '');
	const hasKnownApi = apiOf(installation) === apiOf(bundledTypeScript());
	const fallback = hasKnownApi && installation?.origin !== 'bundled' ? byPull : undefined;
	return {
		launch: program ? {command: [program, '--lsp', '--stdio'], origin: installation.origin} : undefined,
		identity,
		setup: () => ({settings: NATIVE_SETTINGS, capabilities: PULL_CAPABILITIES}),
		createChecker: context => typescriptChecker(context, configSet, hasKnownApi ? byApi : byPull, fallback),
	};
}

/** With no config, scripts are checked unless they are the few in a project of another language. */
function planWithoutConfig(files: ProjectFiles, scripts: string[]): ServerPlan[] {
	const packageOf = nearestHolding(files.named(['package.json']));
	const isMainLanguage = !areMinority(files, scripts);
	const belongs = (path: string) =>
		isMainLanguage || extname(path).includes('ts') || packageOf(parentOf(path)) !== undefined;
	const loose = scripts.filter(path => !BUILT_OR_BORROWED.test(path) && belongs(path));
	if (loose.length === 0) return [];
	const obstacle = plugAndPlayObstacle(files, '');
	if (obstacle) return [planWithoutProcess('', loose, obstacle)];
	return [{root: '', files: loose, ...serverFor(bundledTypeScript(), {configs: [], foreignConfigs: []})}];
}

/** The options of the config and of those that it refers to. A change to any of them brings a new plan. */
function optionsFrom(files: ProjectFiles, config: string) {
	const chains = [...withReferenced({configs: [files.absolute(config)], foreignConfigs: []})].map(configChain);
	// Reading a file through `files` makes it an input of the plan.
	for (const each of chains.flatMap(({configs}) => configs)) files.text(each);
	return chains.map(({options}) => options);
}

function obstacleOfBundled(files: ProjectFiles, configs: string[]): ErrorMessage | undefined {
	const option = configs.flatMap(config => optionsFrom(files, config).map(removedBefore6)).find(Boolean);
	if (!option) return undefined;
	const cause = `The config's "${option}" is gone since TypeScript 5.5; install the TypeScript that the project is written for.`;
	return {cause, nextStep: 'Or take that option out.'};
}

/** `claimed` are the absolute paths of the configs that a framework's checker takes. */
function planConfigs(files: ProjectFiles, all: string[], claimed: string[], scripts: string[]): ServerPlan[] {
	const configs = all.filter(config => !claimed.includes(files.absolute(config)));
	const withoutOwn = configs.filter(config => !ownTypeScript(files, parentOf(config)));
	const needsOlder = withoutOwn.some(config => optionsFrom(files, config).some(needsOlderThan7));
	const bundled = bundledTypeScript(needsOlder ? 'typescript-6' : 'typescript');
	const installationIn = memoized((folder: string) => ownTypeScript(files, folder) ?? bundled);
	const outermostWithSameVersion = (folder: string) =>
		foldersUp(isOutside(folder) ? '' : folder).findLast(
			above => installationIn(above)?.version === installationIn(folder)?.version,
		) ?? folder;
	const configFolderOf = nearestHolding(all);
	const ownFolders = new Set(configs.map(parentOf));
	const scriptsByRoot = groupByRoot(scripts, folder => {
		const configFolder = configFolderOf(folder);
		const isOwn = configFolder !== undefined && ownFolders.has(configFolder);
		return isOwn ? outermostWithSameVersion(configFolder) : undefined;
	});
	const absolute = (paths: string[]) => paths.map(path => files.absolute(path)).sort();

	return Array.from(groupByRoot(configs, outermostWithSameVersion), ([root, own]): ServerPlan => {
		const place = {root, files: scriptsByRoot.get(root) ?? []};
		const unowned = own.filter(config => withoutOwn.includes(config));
		const obstacle =
			unowned.map(config => plugAndPlayObstacle(files, parentOf(config))).find(Boolean) ??
			obstacleOfBundled(files, unowned);
		if (obstacle) return planWithoutProcess(root, place.files, obstacle);
		const foreignConfigs = absolute([...new Set([...all.filter(config => !own.includes(config)), ...claimed])]);
		const server = serverFor(installationIn(root), {configs: absolute(own), foreignConfigs});
		const generators = generatorsIn(files, own.map(parentOf));
		return {
			...place,
			...server,
			identity: JSON.stringify([server.identity, generators.map(each => [each.root, each.command])]),
			createChecker: context => withGeneratedTypes(context, generators, server.createChecker),
		};
	});
}

function withComponentImportsHeldBack(plan: ServerPlan): ServerPlan {
	const createChecker = (context: CheckerContext) =>
		withHeldBackProblems(context, () => [COMPONENT_IMPORTS], plan.createChecker);
	return {...plan, identity: `${plan.identity} with components`, createChecker};
}

export const typescript: ServerAdapter = {
	name: 'typescript',
	language: 'typescript',
	languageIds: SCRIPT_LANGUAGE_IDS,
	rootMarkers: [...TS_CONFIGS, ...DENO_CONFIGS, 'package.json'],
	alsoPlansBy: Object.keys(COMPONENT_LANGUAGE_IDS),
	runsNoUntrustedCode: true,
	install: 'Run "npm install" again, without --omit=optional: TypeScript 7 needs its package for this platform.',
	whyLeftOut: 'not part of any tsconfig.json or jsconfig.json',
	plan(files, sources, disabled) {
		const denoRootOf = memoized(denoRootFinder(files));
		const isForNode = (path: string) => denoRootOf(parentOf(path)) === undefined;
		const scripts = sources.filter(isForNode);
		const configs = projectConfigs(files, scripts).filter(isForNode);
		const claimed = claimsIn(files, disabled).flatMap(claim => claim.configs);
		const plans =
			configs.length > 0 ? planConfigs(files, configs, claimed, scripts) : planWithoutConfig(files, scripts);
		const hasComponents = files.withExtensions(Object.keys(COMPONENT_LANGUAGE_IDS)).length > 0;
		return hasComponents ? plans.map(withComponentImportsHeldBack) : plans;
	},
};
