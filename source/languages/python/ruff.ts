/**
 * ruff: each file stands alone, and is settled when its pull has answered. Its server answers alike for a clean file,
 * an excluded one and a config that it refuses, so its command line is asked which files count. That also lints
 * notebooks, and for a script that has flags.
 */
import {homedir} from 'node:os';
import {extname, resolve} from 'node:path';
import {stringsIn, tableAt, tomlTable} from '../../checks/files/config-text.js';
import {foldersUp, isOutside} from '../../checks/files/disk.js';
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
import type {
	Checker,
	CheckerContext,
	FileResults,
	Launch,
	ServerAdapter,
	ServerPlan,
} from '../../checks/servers/adapter.js';
import {PULL_CAPABILITIES, pull, withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import {Documents} from '../../checks/toolkit/documents.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {memoized} from '../../system/collections.js';
import type {Fields} from '../../system/fields.js';
import {reachable} from '../../system/reachable.js';
import {checkedFolders} from './roots.js';
import {NEVER_FAILING, ruffCommand, ruleFlagsOf} from './ruff-command.js';
import type {ToolRun} from './runs.js';
import {plainRun, runsOf, takes} from './runs.js';
import {grading} from './severity.js';
import {PYTHON_LANGUAGE_IDS, PYTHON_MARKERS, TOOLS} from './tools.js';

const CONFIGS = [...TOOLS.ruff.configs, 'pyproject.toml'];
const LANGUAGE_IDS = {...PYTHON_LANGUAGE_IDS, '.ipynb': 'python'};

function ruffChecker(context: CheckerContext, program: string, runs: ToolRun[]): Checker {
	const documents = new Documents(context, LANGUAGE_IDS);
	const linters = runs.map(run => ({
		...ruffCommand(context, program, run),
		isAsServer: ruleFlagsOf(run).every(({name}) => name === 'force-exclude'),
		// The command fails at any finding.
		grade: grading({failsOnWarning: !run.isStandIn && !NEVER_FAILING.some(run.flags.has)}),
		listed: new Set<string>(),
	}));
	const isLinted = (path: string) => linters.some(({listed}) => listed.has(path));

	async function lintAll(paths: string[]) {
		const found: FileResults = new Map(paths.map(path => [path, []]));
		const fromServer = memoized((path: string) => documents.whileOpen(path, () => pull(context, path)));
		for (const {listed, isAsServer, lint, grade} of linters) {
			const own = paths.filter(path => listed.has(path));
			const isForServer = (path: string) => isAsServer && !path.endsWith('.ipynb');
			const fromCommand = await lint(own.filter(path => !isForServer(path)));
			for (const path of own) {
				const diagnostics = isForServer(path) ? await fromServer(path) : fromCommand.get(path);
				found.get(path)?.push(...(diagnostics ?? []).map(grade));
			}
		}
		return found;
	}

	let covered = new Set<string>();
	return {
		async check({isFirst, changes, files}) {
			if (isFirst || changes.some(({kind}) => kind === 'created')) {
				for (const linter of linters) linter.listed = new Set(await linter.list());
			}
			const before = covered;
			const changed = new Set(changes.map(({path}) => path));
			covered = new Set(files.filter(isLinted));
			const affected = [...covered].filter(path => changed.has(path) || !before.has(path));
			for (const [path, found] of await lintAll(affected)) context.report(path, withoutRepeats(found, findingOf));
			return {kind: 'checked', covered};
		},
		canAffect: changed => !(extname(changed) in LANGUAGE_IDS),
	};
}

/** The server and the command word a finding differently. */
const findingOf = ({range, code, message}: LspDiagnostic): string =>
	JSON.stringify([range?.start, code, message.split('\n')[0]]);

function settingsIn(files: ProjectFiles, config: string): Fields | undefined {
	if (!files.exists(config)) return undefined;
	const table = tomlTable(files.text(config));
	return config.endsWith('pyproject.toml') ? tableAt(table, 'tool', 'ruff') : table;
}

const expanded = (path: string) =>
	path.replace(/^~(?=\/)/, homedir()).replace(/\$\{?(\w+)\}?/g, (_, name) => process.env[name] ?? '');

const basesOf = (files: ProjectFiles, config: string): string[] =>
	stringsIn(settingsIn(files, config)?.extend).map(base => resolve(config, '..', expanded(base)));

/** A ruff that the project neither configures nor calls runs only if it is its own copy, or if it has no other checks. */
function runsIn(files: ProjectFiles, root: string, launch: Launch | undefined, sources: string[]): ToolRun[] {
	const all = runsOf(files, 'ruff').filter(run => sources.some(path => takes(files, run, path)));
	const checked = checkedFolders(files);
	const hasOwnChecks = sources.some(path => checked.some(folder => files.holds(folder, path)));
	const isStandIn = all.length === 0 && !!launch && (launch.origin === 'project' || !hasOwnChecks);
	if (isStandIn) return [{...plainRun('ruff', root), isStandIn}];
	// A run goes by the nearest config of each file, so one in a folder above does the work of a plain one.
	const isRepeat = (run: ToolRun) =>
		all.some(other => other !== run && other.paths.length === 0 && files.holds(other.root, run.root));
	const needed = all.filter(run => !run.isPlain || !isRepeat(run));
	return needed.map(run => (run.isPlain && isOutside(run.root) ? plainRun('ruff', '') : run));
}

const namedConfigs = (files: ProjectFiles, {call, flags}: ToolRun): string[] =>
	flags
		.all('config')
		.filter(value => value.endsWith('.toml'))
		.map(path => files.absolute(call.folder, path));

export const ruff: ServerAdapter = {
	name: 'ruff',
	language: 'python',
	languageIds: LANGUAGE_IDS,
	rootMarkers: [...PYTHON_MARKERS, ...IGNORE_FILES],
	isLinter: true,
	runsNoUntrustedCode: true,
	install: 'Run "uv tool install ruff" or "pip install ruff".',
	whyLeftOut: "excluded by ruff's configuration",
	plan(files, sources) {
		const places = [...configPlaces(files, CONFIGS), ...CONFIGS.map(name => userConfig(`ruff/${name}`))];

		// One process reads every config below it, so only another copy of the program needs another.
		const launchIn = memoized((folder: string) => findLaunch(files, folder, 'ruff', 'server'));
		const projectOf = nearestHolding(files.named(CONFIGS));
		const rootOf = (folder: string) => {
			const project = projectOf(folder) ?? '';
			return foldersUp(project).findLast(above => launchIn(above)?.command[0] === launchIn(project)?.command[0]);
		};
		const plans = Array.from(groupByRoot(sources, rootOf), ([root, paths]): ServerPlan => {
			const launch = launchIn(root);
			const runs = runsIn(files, root, launch, paths);
			const configs = [...places, ...runs.flatMap(run => namedConfigs(files, run))];
			return {
				root,
				files: runs.length > 0 ? paths : [],
				launch,
				standsFor: runs.map(({flags}) => flags.command),
				identity: JSON.stringify(runs.map(({call, paths}) => [call, paths])),
				configs: [...reachable(configs, config => basesOf(files, config)), ...ignorePlaces(files)],
				setup: () => ({capabilities: PULL_CAPABILITIES, environment: {RUFF_NO_CACHE: 'true'}}),
				createChecker: context => ruffChecker(context, launch?.command[0] ?? '', runs),
			};
		});
		return plans.filter(plan => plan.files.length > 0);
	},
};
