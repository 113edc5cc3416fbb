/**
 * ruff: each file stands alone, and is settled when its pull has answered. Its server answers alike for a clean file,
 * an excluded one and a config that it refuses, so its command line is asked which files count.
 */
import {homedir} from 'node:os';
import {relative, resolve} from 'node:path';
import {stringsIn, tableAt, tomlTable} from '../../checks/files/config-text.js';
import {foldersUp} from '../../checks/files/disk.js';
import {findLaunch} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {
	configPlaces,
	groupByRoot,
	IGNORE_FILES,
	ignorePlaces,
	nearestHolding,
	userConfig,
} from '../../checks/files/roots.js';
import {configRefusal} from '../../checks/lsp/faults.js';
import type {Checker, CheckerContext, ServerAdapter, ServerPlan} from '../../checks/servers/adapter.js';
import {PULL_CAPABILITIES, pull} from '../../checks/toolkit/diagnostics.js';
import {Documents} from '../../checks/toolkit/documents.js';
import {fileQueue} from '../../checks/toolkit/file-queue.js';
import {memoized} from '../../system/collections.js';
import type {Fields} from '../../system/fields.js';
import {reachable} from '../../system/reachable.js';
import {PYTHON_LANGUAGE_IDS} from './roots.js';

const CONFIGS = ['ruff.toml', '.ruff.toml', 'pyproject.toml'];

function ruffChecker(context: CheckerContext, program: string): Checker {
	const documents = new Documents(context, PYTHON_LANGUAGE_IDS);
	const checkFiles = fileQueue(context, 4, path => documents.whileOpen(path, () => pull(context, path)));
	let linted = new Set<string>();

	async function listLinted(): Promise<Set<string>> {
		const listed = await context.run([program, 'check', '--show-files'], {refusal: configRefusal});
		return new Set(listed.split('\n').map(file => relative(context.project, file)));
	}

	return {
		async check(round) {
			const before = linted;
			if (round.isFirst || round.changes.some(({kind}) => kind === 'created')) linted = await listLinted();
			const files = round.files.filter(path => linted.has(path));
			const joined = files.filter(path => !before.has(path));
			return checkFiles(round, files, joined);
		},
		canAffect: changed => !/\.pyi?$/.test(changed),
	};
}

function settingsIn(files: ProjectFiles, config: string): Fields | undefined {
	if (!files.exists(config)) return undefined;
	const table = tomlTable(files.text(config));
	return config.endsWith('pyproject.toml') ? tableAt(table, 'tool', 'ruff') : table;
}

const expanded = (path: string) =>
	path.replace(/^~(?=\/)/, homedir()).replace(/\$\{?(\w+)\}?/g, (_, name) => process.env[name] ?? '');

const basesOf = (files: ProjectFiles, config: string): string[] =>
	stringsIn(settingsIn(files, config)?.extend).map(base => resolve(config, '..', expanded(base)));

export const ruff: ServerAdapter = {
	name: 'ruff',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	rootMarkers: [...CONFIGS, ...IGNORE_FILES],
	isLinter: true,
	runsNoUntrustedCode: true,
	install: 'Run "uv tool install ruff" or "pip install ruff".',
	whyLeftOut: "excluded by ruff's configuration",
	plan(files, sources) {
		const places = configPlaces(files, CONFIGS);
		const isConfigured = places.some(place => settingsIn(files, place));
		const own = [...places, ...CONFIGS.map(name => userConfig(`ruff/${name}`))];
		const configs = [...reachable(own, config => basesOf(files, config)), ...ignorePlaces(files)];

		// One process reads every config below it, so only another copy of the program needs another.
		const launchIn = memoized((folder: string) => findLaunch(files, folder, 'ruff', 'server'));
		const projectOf = nearestHolding(files.named(CONFIGS));
		const rootOf = (folder: string) => {
			const project = projectOf(folder) ?? '';
			return foldersUp(project).findLast(above => launchIn(above)?.command[0] === launchIn(project)?.command[0]);
		};
		const plans = Array.from(groupByRoot(sources, rootOf), ([root, paths]): ServerPlan => {
			const launch = launchIn(root);
			return {
				root,
				files: paths,
				launch,
				configs,
				setup: () => ({capabilities: PULL_CAPABILITIES, environment: {RUFF_NO_CACHE: 'true'}}),
				createChecker: context => ruffChecker(context, launch?.command[0] ?? ''),
			};
		});
		// A missing ruff is only worth a word where the project configures it.
		return plans.filter(({launch}) => launch || isConfigured);
	},
};
