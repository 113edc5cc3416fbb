/** TypeScript and JavaScript: one process for each TypeScript that the project's configs compile with. */
import {extname, join} from 'node:path';
import type {Plan, ServerAdapter, Session} from '../adapter.js';
import {PULL_CAPABILITIES} from '../checking/diagnostics.js';
import {folderOf, foldersUp, isOutside, type ProjectFiles} from '../project-files.js';
import {areStrays, groupByRoot, nearestHolding} from '../roots.js';
import {withFallback} from '../typescript/fallback-checker.js';
import {
	bundledTypeScript,
	type Installation,
	languageServerScript,
	nativeProgram,
	ownTypeScript,
	tsserverOf,
} from '../typescript/installations.js';
import {SCRIPT_LANGUAGE_IDS} from '../typescript/language-ids.js';
import {NATIVE_SETTINGS, nativeChecker} from '../typescript/native-checker.js';
import {nativePullChecker} from '../typescript/native-pull-checker.js';
import {tsserverSetup} from '../typescript/tsserver.js';
import {tsserverChecker} from '../typescript/tsserver-checker.js';
import {typescriptChecker, type VersionChecker} from '../typescript/typescript-checker.js';
import type {Workspace} from '../typescript/workspace.js';

const CONFIGS = ['tsconfig.json', 'jsconfig.json'];
/** A config in such a folder is a copy, or one that a framework writes for the real one to extend. */
const GENERATED = /(^|\/)(\.[^/]+|dist)\//;
const BUILT_OR_BORROWED = /(^|\/)(\.[^/]+|dist|build|out|coverage|target|vendor)\/|\.min\.js$/;

/** The program API changes between minor versions and previews, and sidelight speaks only that of its own TypeScript. */
const apiOf = (installation: Installation | undefined) => installation?.version.replace(/\.\d+$/, '');

function serverFor(installation: Installation | undefined, workspace: Workspace): Omit<Plan, 'root' | 'files'> {
	const identity = JSON.stringify([installation, workspace]);
	const checking = (create: (session: Session) => VersionChecker) => (session: Session) =>
		typescriptChecker(session, workspace, create);
	const [tsserver, script] = [installation && tsserverOf(installation), languageServerScript()];
	if (installation && tsserver) {
		return {
			launch: script ? {command: [process.execPath, script, '--stdio'], origin: 'project'} : undefined,
			identity,
			setup: () => tsserverSetup(tsserver),
			createChecker: checking(session => tsserverChecker(session, workspace, installation)),
		};
	}
	const program = installation && nativeProgram(installation);
	const nativeCheckerFor = (session: Session) => {
		const byPull = () => nativePullChecker(session, workspace, program ?? '');
		if (installation?.origin === 'bundled') return nativeChecker(session, workspace);
		const hasKnownApi = apiOf(installation) === apiOf(bundledTypeScript());
		return hasKnownApi ? withFallback(nativeChecker(session, workspace), byPull) : byPull();
	};
	return {
		launch: program ? {command: [program, '--lsp', '--stdio'], origin: installation.origin} : undefined,
		identity,
		setup: () => ({settings: NATIVE_SETTINGS, capabilities: PULL_CAPABILITIES}),
		createChecker: checking(nativeCheckerFor),
	};
}

/** With no config, scripts are checked unless they are strays in a project of another language. */
function planWithoutConfig(files: ProjectFiles, scripts: string[]): Plan[] {
	const packageOf = nearestHolding(files.named(['package.json']));
	const isMainLanguage = !areStrays(files, scripts);
	const belongs = (path: string) =>
		isMainLanguage || extname(path).includes('ts') || packageOf(folderOf(path)) !== undefined;
	const loose = scripts.filter(path => !BUILT_OR_BORROWED.test(path) && belongs(path));
	if (loose.length === 0) return [];
	return [{root: '', files: loose, ...serverFor(bundledTypeScript(), {configs: [], foreignConfigs: []})}];
}

function planConfigs(files: ProjectFiles, configs: string[], scripts: string[]): Plan[] {
	const installations = new Map<string, Installation | undefined>();
	const installationIn = (folder: string) => {
		if (!installations.has(folder)) installations.set(folder, ownTypeScript(files, folder) ?? bundledTypeScript());
		return installations.get(folder);
	};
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
	plan({files}) {
		const scripts = files.withExtensions(Object.keys(SCRIPT_LANGUAGE_IDS));
		if (scripts.length === 0) return [];
		// As for tsc, a tsconfig.json hides a jsconfig.json beside it.
		const isHidden = (config: string) =>
			config.endsWith('jsconfig.json') && files.exists(folderOf(config), 'tsconfig.json');
		const configs = files.named(CONFIGS).filter(config => !isHidden(config) && !GENERATED.test(config));
		const configFolderOf = nearestHolding(configs);
		if (scripts.some(path => configFolderOf(folderOf(path)) === undefined)) {
			const above = files.foldersToTop('..').find(folder => files.exists(folder, 'tsconfig.json'));
			if (above) configs.push(join(above, 'tsconfig.json'));
		}
		return configs.length > 0 ? planConfigs(files, configs, scripts) : planWithoutConfig(files, scripts);
	},
};
