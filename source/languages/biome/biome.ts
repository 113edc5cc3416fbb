/** Biome: a file is settled when a push carries the version just opened. Runs only where the project configures it. */
import {existsSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import type {LogMessageParams} from 'vscode-languageserver-protocol';
import {jsonTable, stringsIn} from '../../checks/files/config-text.js';
import {ancestorsOf, foldersUp, isOutside, isSearched} from '../../checks/files/disk.js';
import {findLaunch} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {configPlaces, groupByRoot, IGNORE_FILES, ignorePlaces, markersUpward} from '../../checks/files/roots.js';
import type {FolderRule} from '../../checks/inputs/types.js';
import {PACKAGE_NAMES} from '../../checks/inputs/types.js';
import {configRefusal} from '../../checks/lsp/faults.js';
import {EXTRA_GROUP_FILE} from '../../checks/lsp/server-process.js';
import type {Checker, CheckerContext, ServerAdapter, ServerPlan} from '../../checks/servers/adapter.js';
import {readText} from '../../checks/toolkit/documents.js';
import {fileQueue} from '../../checks/toolkit/file-queue.js';
import {openAndAwaitPush} from '../../checks/toolkit/versioned-pushes.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {reachable} from '../../system/reachable.js';
import {isScript, SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {placesOfBase} from '../typescript/config-chain.js';

const LANGUAGE_IDS = {...SCRIPT_LANGUAGE_IDS, '.json': 'json', '.jsonc': 'jsonc', '.css': 'css'};
const CONFIGS = ['biome.json', 'biome.jsonc'];
/** In `extends`, this stands for the outermost config. */
const ROOT_CONFIG = '//';
/** Biome waits a quarter of a second before it looks at a file, so many must wait together. */
const OPEN_AT_ONCE = 100;
/** Settings that turn on, or may turn on, rules that read other files. */
const CROSS_FILE = /"(project|types|nursery|\w+Imports?(Cycles|Extensions)?|\w+Dependencies)"/;

/** Biome does not say which files its rules read, and follows those that sidelight does not open in its own time. */
function stateImportable({project, inputs}: CheckerContext, root: string): void {
	for (const folder of ancestorsOf(project)) inputs.folder(join(folder, 'node_modules'), PACKAGE_NAMES);
	const beside: FolderRule = {
		effect: 'restart',
		enters: path => isSearched(path) && !isWithin(project, path),
		holds: isScript,
	};
	if (isOutside(root)) inputs.folder(join(project, root), beside);
}

function biomeChecker(context: CheckerContext, root: string, crossesFiles: boolean, configs: string[]): Checker {
	const {connection, project, scratch} = context;
	const checkOpened = openAndAwaitPush(context, LANGUAGE_IDS);
	const checkFiles = fileQueue(context, OPEN_AT_ONCE, check);
	const isReady = () => connection.registered('workspace/didChangeWatchedFiles').length > 0;
	let projectKey: unknown;
	if (crossesFiles) stateImportable(context, root);

	connection.on<LogMessageParams>('window/logMessage', ({type, message}) => {
		if (type === 1 && !isReady()) connection.fail(configRefusal());
		// The daemon leaves our process group. We may end it only if it listens in our scratch folder.
		const daemon = /^Server initialized with PID: (\d+)/.exec(message)?.[1];
		if (daemon && existsSync(join(scratch, 'biome'))) writeFileSync(join(scratch, EXTRA_GROUP_FILE), `${daemon}\n`);
	});

	/** Asks first whether the file is linted, since an ignored one would never get a push. */
	async function check(path: string) {
		const question = {projectKey, path: join(project, path), features: ['lint'], ignoreKind: 'ancestors'};
		type Features = {featuresSupported: {lint?: string}};
		const {featuresSupported} = await connection.request<Features>('biome/file_features', question);
		const text = featuresSupported.lint === 'supported' ? await readText(context, path) : undefined;
		return text === undefined ? undefined : checkOpened(path, text);
	}

	return {
		async check(round) {
			if (round.isFirst) {
				await connection.until(isReady);
				const opening = {path: join(project, root), openUninitialized: true};
				({projectKey} = await connection.request<{projectKey: unknown}>('biome/open_project', opening));
			}
			return checkFiles(round, round.files, crossesFiles ? round.files : []);
		},
		canAffect: changed => crossesFiles || configs.includes(join(project, changed)),
	};
}

/** The configs and every place where one that they extend may be. Paths are absolute. */
function withExtended(files: ProjectFiles, found: string[]): string[] {
	const placesOfBases = (config: string) =>
		stringsIn(jsonTable(files.text(config)).extends)
			.filter(name => name !== ROOT_CONFIG)
			.flatMap(name => [...placesOfBase(name, config), resolve(config, '..', name)]);
	const own = found.map(config => files.absolute(config));
	return [...reachable(own, placesOfBases)].sort();
}

/** A nested config belongs to the next one up, and any other ends the search. */
function configsInEffect(files: ProjectFiles): string[] {
	const found = markersUpward(files, CONFIGS);
	const isNested = (config: string) => {
		const settings = jsonTable(files.text(config));
		return settings.root === false || settings.extends === ROOT_CONFIG;
	};
	const fromTop = [...found.filter(config => parentOf(config) === ''), ...found.filter(isOutside)];
	const last = fromTop.findIndex(config => !isNested(config));
	const upward = last < 0 ? fromTop : fromTop.slice(0, last + 1);
	return [...found.filter(config => !isOutside(config)), ...upward.filter(isOutside)];
}

export const biome: ServerAdapter = {
	name: 'biome',
	language: 'typescript',
	languageIds: LANGUAGE_IDS,
	rootMarkers: [...CONFIGS, ...IGNORE_FILES, 'package.json'],
	isLinter: true,
	runsNoUntrustedCode: true,
	install: 'Run "npm install --save-dev @biomejs/biome".',
	whyLeftOut: "excluded by Biome's configuration",
	plan(files, sources) {
		const found = configsInEffect(files);
		if (found.length === 0) return [];
		const holders = new Set(found.map(parentOf));
		const above = [...holders].findLast(isOutside);
		const outermost = (folder: string) => above ?? foldersUp(folder).findLast(each => holders.has(each));
		const settings = withExtended(files, found);
		const crossesFiles = settings.some(
			config => !config.endsWith('package.json') && CROSS_FILE.test(files.text(config)),
		);
		// A package's dependencies turn rules on.
		const configs = [...settings, ...ignorePlaces(files), ...configPlaces(files, ['package.json'])];
		return Array.from(
			groupByRoot(sources, outermost),
			([root, paths]): ServerPlan => ({
				root,
				files: paths,
				launch: findLaunch(files, root, 'biome', 'lsp-proxy'),
				configs,
				// Biome learns of deleted files in its own time, with no signal.
				identity: crossesFiles ? `${paths}` : undefined,
				// A daemon of our own, so that an editor's unsaved text is not what gets checked.
				setup: scratch => ({environment: {XDG_CACHE_HOME: scratch}}),
				createChecker: context => biomeChecker(context, root, crossesFiles, configs),
			}),
		);
	},
};
