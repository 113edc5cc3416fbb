/** Biome: the project's own command, which alone decides what a file is. It runs on the edited files where it can. */
import {extname, join, relative} from 'node:path';
import {absoluteChanges, ancestorsOf, isFile, isOutside, isSearched} from '../../checks/files/disk.js';
import {findLaunch} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {configPlaces, IGNORE_FILES, ignorePlaces} from '../../checks/files/roots.js';
import {commandRunner, runnerLaunch} from '../../checks/host/runner.js';
import {type FolderRule, PACKAGE_NAMES} from '../../checks/inputs/types.js';
import {
	type Checker,
	type CheckerContext,
	type FileResults,
	planWithoutProcess,
	type ServerAdapter,
	type ServerPlan,
	type UncheckedFiles,
} from '../../checks/servers/adapter.js';
import {withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import {groupBy} from '../../system/collections.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {isScript, SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {COMPONENT_LANGUAGE_IDS} from '../typescript/frameworks/components.js';
import {BIOME_CONFIGS, configsInEffect, pluginsOf, sectionsOf, withExtended} from './configs.js';
import {addedRules, anyReadsOtherFiles} from './cross-file.js';
import {BiomeState, type PlannedRun} from './run-state.js';
import {type BiomeRun, biomeRuns, widestRuns} from './runs.js';

/** These are followed even where git ignores them. Biome names the other files that it takes. */
const LANGUAGE_IDS = {
	...SCRIPT_LANGUAGE_IDS,
	...COMPONENT_LANGUAGE_IDS,
	'.json': 'json',
	'.jsonc': 'jsonc',
	'.css': 'css',
	'.grit': 'grit',
};
/** They turn rules on, or say how code is parsed and formatted. */
const OTHER_CONFIGS = ['package.json', 'pnpm-workspace.yaml', 'tsconfig.json', 'turbo.json', '.editorconfig'];

interface BiomeSetup {
	root: string;
	runs: PlannedRun[];
	rules: string[];
	/** Absolute. */
	untrusted: string[];
}

/** Biome does not say which files its rules read. */
function stateImportable({project, inputs}: CheckerContext, root: string): void {
	for (const folder of ancestorsOf(project)) inputs.folder(join(folder, 'node_modules'), PACKAGE_NAMES);
	const beside: FolderRule = {
		effect: 'recheck',
		enters: path => isSearched(path) && !isWithin(project, path),
		holds: isScript,
	};
	if (isOutside(root)) inputs.folder(join(project, root), beside);
}

/** What two runs both find is listed once, with the worse of their severities. */
function mergedResults(all: FileResults[]): FileResults {
	const merged: FileResults = new Map();
	for (const [file, found] of all.flatMap(results => [...results])) {
		merged.set(file, withoutRepeats([...(merged.get(file) ?? []), ...found]));
	}
	return merged;
}

function biomeChecker(
	context: CheckerContext,
	{root, runs, rules, untrusted}: BiomeSetup,
	configs: string[],
): Checker {
	const {project, inputs} = context;
	const run = commandRunner(context);
	const states = runs.map(planned => new BiomeState(planned, run));
	const isOwn = (file: string) => isWithin(project, file) && !untrusted.some(folder => isWithin(folder, file));
	let crossesFiles = true;
	let tookShortcut = false;
	let covered = new Set<string>();
	let reported: FileResults = new Map();

	function shown(results: FileResults): FileResults {
		const own = [...results].filter(([file]) => isOwn(file) && isFile(file));
		return new Map(own.map(([file, found]) => [relative(project, file), found]));
	}

	/** For errors in no file, such as a path in the command that is not there. */
	const unplaced = (results: FileResults, paths: readonly string[]): UncheckedFiles[] =>
		[...results]
			.filter(([file]) => !isFile(file))
			.flatMap(([file, found]) => found.filter(({severity}) => severity === 1).map(each => ({file, ...each})))
			.map(({file, message}) => ({reason: `biome says of ${relative(project, file) || '.'}: ${message}`, paths}));

	return {
		async check({isFirst, changes, files}) {
			const isRead = (path: string) => extname(path) in LANGUAGE_IDS || covered.has(path);
			const mayReachOthers = crossesFiles && changes.some(({path, kind}) => kind !== 'changed' || isRead(path));
			for (const state of states) {
				if (isFirst) await state.checkAll();
				else if (await state.update(absoluteChanges(project, changes), mayReachOthers)) tookShortcut = true;
			}
			const results = mergedResults(states.map(state => state.results));
			const before = reported;
			reported = shown(results);
			for (const path of new Set([...before.keys(), ...reported.keys()]))
				context.report(path, reported.get(path) ?? []);
			if (isFirst) {
				crossesFiles = await anyReadsOtherFiles(context.run, runs[0]?.program ?? '', rules);
				if (crossesFiles) stateImportable(context, root);
				const named = runs.flatMap(({targets}) => targets);
				inputs.lookups(named, 'restart');
			}
			const processed = states.flatMap(state => [...state.covered]).filter(isOwn);
			const mayBeUnwatched = processed.filter(file => !(extname(file) in LANGUAGE_IDS));
			inputs.optional(mayBeUnwatched, 'recheck');
			covered = new Set(processed.map(file => relative(project, file)));
			return {kind: 'checked', covered, unchecked: unplaced(results, files)};
		},
		async recheckAll(interrupted) {
			if (!tookShortcut) return undefined;
			const all: FileResults[] = [];
			for (const state of states) all.push(await state.resultsOfAll());
			if (interrupted.aborted) return undefined;
			tookShortcut = false;
			for (const [index, state] of states.entries()) state.results = all[index] ?? state.results;
			const audited = shown(mergedResults(all));
			for (const path of reported.keys()) if (!audited.has(path)) audited.set(path, []);
			reported = audited;
			return audited;
		},
		canAffect: changed => crossesFiles || configs.includes(join(project, changed)),
	};
}

/** Gives for a folder the outermost of these that holds it. */
function outermostOf(files: ProjectFiles, folders: readonly string[]): (folder: string) => string {
	return folder => files.foldersToTop(folder).findLast(above => folders.includes(above)) ?? folder;
}

function planFor(
	files: ProjectFiles,
	root: string,
	all: BiomeRun[],
	found: string[],
	sources: string[],
): ServerPlan {
	const standsFor = all.map(({command}) => command);
	const widest = widestRuns(all);
	const targets = widest.flatMap(run => run.targets);
	const own = sources.filter(path => targets.some(target => isWithin(target, files.absolute(path))));
	const launches = widest.map(({folder}) => findLaunch(files, folder, 'biome'));
	const [launch] = launches;
	if (!launch || launches.includes(undefined)) return {...planWithoutProcess(root, own), standsFor};

	const runs = widest.map(({folder, command: _, ...run}, index) => ({
		...run,
		cwd: files.absolute(folder),
		program: launches[index]?.command[0] ?? '',
	}));
	const named = runs.flatMap(({configPath: path}) =>
		path ? [path, ...BIOME_CONFIGS.map(name => join(path, name))] : [],
	);
	const settings = withExtended(files, [...found, ...named]);
	const configs = [
		...settings,
		...settings.flatMap(config => pluginsOf(files, config)),
		...files.withExtensions(['.grit']).map(path => files.absolute(path)),
		...ignorePlaces(files),
		...configPlaces(files, OTHER_CONFIGS),
	];
	const sections = settings.flatMap(config => sectionsOf(files, config));
	const flags = runs.flatMap(run => run.flags);
	const untrusted = files.untrusted.map(folder => files.absolute(folder));
	const setup: BiomeSetup = {root, runs, rules: addedRules(sections, flags), untrusted};
	return {
		root,
		files: own,
		launch: runnerLaunch(launch),
		identity: JSON.stringify(setup),
		configs: [...configs, ...runs.map(({program}) => program)],
		standsFor,
		createChecker: context => biomeChecker(context, setup, configs),
	};
}

export const biome: ServerAdapter = {
	name: 'biome',
	language: 'typescript',
	languageIds: LANGUAGE_IDS,
	rootMarkers: [...BIOME_CONFIGS, ...IGNORE_FILES, ...OTHER_CONFIGS],
	hasUnknownInputs: true,
	isLinter: true,
	runsNoUntrustedCode: true,
	install: 'Run "npm install", or "npm install --save-dev @biomejs/biome".',
	whyLeftOut: "excluded by Biome's configuration",
	plan(files, sources) {
		const found = configsInEffect(files);
		const holders = found.map(parentOf);
		const runs = biomeRuns(files, [...new Set(holders.map(outermostOf(files, holders)))]);
		const rootOf = outermostOf(files, [...holders, ...runs.map(({folder}) => folder)]);
		const byRoot = groupBy(runs, ({folder}) => rootOf(folder));
		return Array.from(byRoot, ([root, own]) => planFor(files, root, own, found, sources));
	},
};
