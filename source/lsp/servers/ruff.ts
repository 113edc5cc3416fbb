/**
 * ruff: each file stands alone, and is settled when its pull has answered. Its server answers alike for a clean file,
 * an excluded one and a config that it refuses, so its command line is asked which files count.
 */
import {homedir} from 'node:os';
import {dirname, relative, resolve} from 'node:path';
import type {Checker, Plan, ServerAdapter, Session} from '../adapter.js';
import {PULL_CAPABILITIES, pull} from '../checking/diagnostics.js';
import {Documents} from '../checking/documents.js';
import {FileQueue} from '../checking/file-queue.js';
import {ServerFault} from '../client/health.js';
import {stringsIn, type Table, tableAt, tomlTable} from '../config-text.js';
import {findLaunch} from '../find-program.js';
import {foldersUp, type ProjectFiles} from '../project-files.js';
import {PYTHON_LANGUAGE_IDS} from '../python/roots.js';
import {groupByRoot, nearestHolding} from '../roots.js';
import {configPlaces, IGNORE_FILES, ignorePlaces, userConfig} from './config-places.js';

const CONFIGS = ['ruff.toml', '.ruff.toml', 'pyproject.toml'];

function ruffChecker(session: Session, program: string): Checker {
	const documents = new Documents(session, PYTHON_LANGUAGE_IDS);
	const queue = new FileQueue(session);
	let linted = new Set<string>();

	async function listLinted(): Promise<Set<string>> {
		const {exitCode, stdout, stderr} = await session.run([program, 'check', '--show-files']);
		if (exitCode === 0) return new Set(stdout.split('\n').map(file => relative(session.project, file)));
		session.connection.server.remember(`\n${stderr}`);
		throw new ServerFault('refusal', 'cannot read its configuration');
	}

	return {
		async check(round) {
			const before = linted;
			if (round.isFirst || round.changes.some(({kind}) => kind === 'created')) linted = await listLinted();
			const files = round.files.filter(path => linted.has(path));
			return queue.run(round, {
				files,
				affected: files.filter(path => !before.has(path)),
				atOnce: 4,
				check: path => documents.whileOpen(path, () => pull(session, path)),
			});
		},
		canAffect: changed => !/\.pyi?$/.test(changed),
	};
}

function settingsIn(files: ProjectFiles, config: string): Table | undefined {
	if (!files.exists(config)) return undefined;
	const table = tomlTable(files.text(config));
	return config.endsWith('pyproject.toml') ? tableAt(table, 'tool', 'ruff') : table;
}

function withExtended(files: ProjectFiles, places: string[]): string[] {
	const configs = new Set(places);
	for (const config of configs) {
		for (const base of stringsIn(settingsIn(files, config)?.extend)) {
			const expanded = base
				.replace(/^~(?=\/)/, homedir())
				.replace(/\$\{?(\w+)\}?/g, (_, name) => process.env[name] ?? '');
			configs.add(resolve(dirname(config), expanded));
		}
	}
	return [...configs];
}

export const ruff: ServerAdapter = {
	name: 'ruff',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	rootMarkers: [...CONFIGS, ...IGNORE_FILES],
	isLinter: true,
	install: 'Run "uv tool install ruff" or "pip install ruff".',
	whyLeftOut: "excluded by ruff's configuration",
	plan({files}) {
		const sources = files.withExtensions(Object.keys(PYTHON_LANGUAGE_IDS));
		if (sources.length === 0) return [];
		const places = configPlaces(files, CONFIGS);
		const isConfigured = places.some(place => settingsIn(files, place));
		const own = withExtended(files, [...places, ...CONFIGS.map(name => userConfig(`ruff/${name}`))]);
		const configs = [...own, ...ignorePlaces(files)];

		// One process reads every config below it, so only another copy of the program needs another.
		const launches = new Map<string, Plan['launch']>();
		const launchIn = (folder: string) => {
			if (!launches.has(folder)) launches.set(folder, findLaunch(files, folder, 'ruff', 'server'));
			return launches.get(folder);
		};
		const projectOf = nearestHolding(files.named(CONFIGS));
		const rootOf = (folder: string) => {
			const project = projectOf(folder) ?? '';
			return foldersUp(project).findLast(above => launchIn(above)?.command[0] === launchIn(project)?.command[0]);
		};
		return [...groupByRoot(sources, rootOf)].flatMap(([root, paths]): Plan[] => {
			const launch = launchIn(root);
			const setup = () => ({capabilities: PULL_CAPABILITIES, environment: {RUFF_NO_CACHE: 'true'}});
			const createChecker = (session: Session) => ruffChecker(session, launch?.command[0] ?? '');
			return launch || isConfigured ? [{root, files: paths, launch, configs, setup, createChecker}] : [];
		});
	},
};
