/** TypeScript and JavaScript: one process for each TypeScript that the project's configs compile with. */
import {extname} from 'node:path';
import {memoized} from '../../base/collections.js';
import {parentOf} from '../../base/paths.js';
import type {CheckerContext, ServerAdapter, ServerPlan} from '../adapter.js';
import {PULL_CAPABILITIES} from '../checking/diagnostics.js';
import {foldersUp, isOutside} from '../disk.js';
import type {ProjectFiles} from '../project-files.js';
import {areMinority, groupByRoot, nearestHolding, placesUpward} from '../roots.js';
import {SCRIPT_LANGUAGE_IDS} from '../scripts.js';
import type {ConfigSet} from '../typescript/config-chain.js';
import {
	bundledTypeScript,
	type Installation,
	languageServerScript,
	nativeProgram,
	ownTypeScript,
	tsserverOf,
} from '../typescript/installations.js';
import {NATIVE_SETTINGS, nativeChecker} from '../typescript/native-checker.js';
import {nativePullChecker} from '../typescript/native-pull-checker.js';
import {tsserverSetup} from '../typescript/tsserver.js';
import {tsserverChecker} from '../typescript/tsserver-checker.js';
import {typescriptChecker} from '../typescript/typescript-checker.js';

const CONFIGS = ['tsconfig.json', 'jsconfig.json'];
/** A config in such a folder is a copy, or one that a framework writes for the real one to extend. */
const GENERATED = /(^|\/)(\.[^/]+|dist)\//;
const BUILT_OR_BORROWED = /(^|\/)(\.[^/]+|dist|build|out|coverage|target|vendor)\/|\.min\.js$/;

/** The program API changes between minor versions and previews, and sidelight speaks only that of its own TypeScript. */
const apiOf = (installation: Installation | undefined) => installation?.version.replace(/\.\d+$/, '');

function serverFor(
	installation: Installation | undefined,
	configSet: ConfigSet,
): Omit<ServerPlan, 'root' | 'files'> {
	const identity = JSON.stringify([installation, configSet]);
	const [tsserver, script] = [installation && tsserverOf(installation), languageServerScript()];
	if (installation && tsserver) {
		return {
			launch: script ? {command: [process.execPath, script, '--stdio'], origin: 'project'} : undefined,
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
	return [{root: '', files: loose, ...serverFor(bundledTypeScript(), {configs: [], foreignConfigs: []})}];
}

function planConfigs(files: ProjectFiles, configs: string[], scripts: string[]): ServerPlan[] {
	const installationIn = memoized((folder: string) => ownTypeScript(files, folder) ?? bundledTypeScript());
	const outermostWithSameVersion = (folder: string) =>
		foldersUp(isOutside(folder) ? '' : folder).findLast(
			above => installationIn(above)?.version === installationIn(folder)?.version,
		) ?? folder;
	const configFolderOf = nearestHolding(configs);
	const scriptsByRoot = groupByRoot(scripts, folder => {
		const configFolder = configFolderOf(folder);
		return configFolder === undefined ? undefined : outermostWithSameVersion(configFolder);
	});
	const absolute = (paths: string[]) => paths.map(path => files.absolute(path)).sort();
	return Array.from(groupByRoot(configs, outermostWithSameVersion), ([root, own]) => ({
		root,
		files: scriptsByRoot.get(root) ?? [],
		...serverFor(installationIn(root), {
			configs: absolute(own),
			foreignConfigs: absolute(configs.filter(config => !own.includes(config))),
		}),
	}));
}

export const typescript: ServerAdapter = {
	name: 'typescript',
	language: 'typescript',
	languageIds: SCRIPT_LANGUAGE_IDS,
	rootMarkers: [...CONFIGS, 'package.json'],
	install: 'Run "npm install" again, without --omit=optional: TypeScript 7 needs its package for this platform.',
	whyLeftOut: 'not part of any tsconfig.json or jsconfig.json',
	plan(files, scripts) {
		// As for tsc, a tsconfig.json hides a jsconfig.json beside it.
		const isHidden = (config: string) =>
			config.endsWith('jsconfig.json') && files.exists(parentOf(config), 'tsconfig.json');
		const configs = files.named(CONFIGS).filter(config => !isHidden(config) && !GENERATED.test(config));
		const configFolderOf = nearestHolding(configs);
		if (scripts.some(path => configFolderOf(parentOf(path)) === undefined)) {
			const above = placesUpward(files, '..', ['tsconfig.json']).find(config => files.exists(config));
			if (above) configs.push(above);
		}
		return configs.length > 0 ? planConfigs(files, configs, scripts) : planWithoutConfig(files, scripts);
	},
};
