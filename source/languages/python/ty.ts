/** ty: settled when one pull for the whole workspace has answered. Its log names what it checks and searches. */
import {createReadStream} from 'node:fs';
import {join, relative} from 'node:path';
import {text} from 'node:stream/consumers';
import picomatch from 'picomatch';
import type {ShowMessageParams, WorkspaceDiagnosticReport} from 'vscode-languageserver-protocol';
import {stringsIn} from '../../checks/files/config-text.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {IGNORE_FILES, ignorePlaces, userConfig} from '../../checks/files/roots.js';
import {configRefusal} from '../../checks/lsp/faults.js';
import type {CheckerContext, FileResults, ServerAdapter, ServerPlan} from '../../checks/servers/adapter.js';
import {discountingMark} from '../../checks/toolkit/byte-order-mark.js';
import {fromProtocol, PULL_CAPABILITIES} from '../../checks/toolkit/diagnostics.js';
import {tellChanges} from '../../checks/toolkit/documents.js';
import {dependenciesOf} from './dependencies.js';
import {environmentOf} from './environment.js';
import {pythonImports} from './imports.js';
import type {PythonChecker} from './missing-packages.js';
import {withoutMissingPackages} from './missing-packages.js';
import {rootsChoosing, type TypeCheckerRoot} from './roots.js';
import type {ToolRun} from './runs.js';
import {takes} from './runs.js';
import {searchPathWatcher} from './search-paths.js';
import type {Grading} from './severity.js';
import {grading} from './severity.js';
import {PYTHON_LANGUAGE_IDS, PYTHON_MARKERS} from './tools.js';
import {tySettings} from './ty-settings.js';

const LOG_FILE = 'ty.log';
const CHECKING = /Checking file '(.*)'$/gm;
const SEARCH_PATH = /Adding [\w -]+ search[ -]path `(\/.*)`$/gm;

function tyChecker(context: CheckerContext, root: string, grade: Grading): PythonChecker {
	const {connection, project} = context;
	const imports = pythonImports(project);
	const watchSearchPath = searchPathWatcher(context.inputs, join(project, root), false);
	const everChecked = new Set<string>();
	let logBytes = 0;
	const searchPaths = new Set([join(project, root)]);
	// With nothing new to say ty holds the request open. A made-up earlier result gives it one to retract.
	const previousResultIds = [{uri: connection.uri(join(root, 'sidelight-no-such-file.py')), value: '0'}];
	connection.on<ShowMessageParams>('window/showMessage', ({message}) => {
		if (message.startsWith('Failed to load project')) connection.fail(configRefusal());
	});

	async function readLog(): Promise<void> {
		const added = await text(createReadStream(join(context.scratch, LOG_FILE), {start: logBytes}));
		const lines = added.slice(0, added.lastIndexOf('\n') + 1);
		logBytes += Buffer.byteLength(lines);
		const checked = Array.from(lines.matchAll(CHECKING), ([, file = '']) => relative(project, file));
		for (const path of checked) everChecked.add(path);
		imports.addRead(checked);
		for (const [, folder = ''] of lines.matchAll(SEARCH_PATH)) searchPaths.add(folder);
		for (const folder of searchPaths) watchSearchPath(folder);
	}

	return {
		searchPaths,
		canAffect: imports.canAffect,
		async check(round) {
			imports.note(round);
			tellChanges(context, round.changes);
			const {items} = await connection.request<WorkspaceDiagnosticReport>('workspace/diagnostic', {
				previousResultIds,
			});
			const found: FileResults = new Map();
			for (const item of items) {
				if (item.kind === 'full') found.set(connection.path(item.uri) ?? '', fromProtocol(item.items ?? []));
			}
			await readLog();
			for (const path of round.files) context.report(path, found.get(path)?.map(grade) ?? []);
			const isChecked = (path: string) => everChecked.has(path) || !!found.get(path)?.length;
			return {kind: 'checked', covered: new Set(round.files.filter(isChecked))};
		},
	};
}

function isExcluded(files: ProjectFiles, {call, flags}: ToolRun, path: string): boolean {
	const globs = flags.all('exclude').flatMap(glob => [join(glob, '.'), join(glob, '**')]);
	return picomatch.isMatch(relative(files.absolute(call.folder), files.absolute(path)), globs);
}

/** As under `uv run` or `conda run`. By itself ty looks for an environment in its root alone. */
function activation(files: ProjectFiles, environment: string): Record<string, string> {
	if (files.exists(environment, 'pyvenv.cfg')) return {VIRTUAL_ENV: environment};
	return files.exists(environment, 'conda-meta') ? {CONDA_PREFIX: environment} : {};
}

function planFor(
	files: ProjectFiles,
	{root, sources, runs, launch, python, isAdvisory, isSide}: TypeCheckerRoot,
): ServerPlan {
	const {settings, standsFor, failsOnWarning} = tySettings(files, root, runs);
	const grade = grading({isAdvisory, failsOnWarning});
	const checked = sources.filter(path =>
		runs.some(run => takes(files, run, path) && !isExcluded(files, run, path)),
	);
	const dependencies = dependenciesOf(files, checked);
	const environment = python && environmentOf(python);
	return {
		root,
		isSide,
		files: checked,
		launch,
		standsFor,
		identity: JSON.stringify([settings, isAdvisory, failsOnWarning, dependencies]),
		// Only a new process says whether it can read a changed configuration.
		configs: [
			...['ty.toml', 'pyproject.toml'].map(name => join(root, name)),
			...stringsIn(settings.configurationFile),
			userConfig('ty/ty.toml'),
			...(environment ? [join(environment, 'pyvenv.cfg')] : []),
			...ignorePlaces(files),
		],
		setup: scratch => ({
			capabilities: PULL_CAPABILITIES,
			environment: environment ? activation(files, environment) : undefined,
			initializationOptions: {logLevel: 'debug', logFile: join(scratch, LOG_FILE)},
			settings: {ty: {diagnosticMode: 'workspace', ...settings}},
		}),
		createChecker: context =>
			withoutMissingPackages(discountingMark(context), root, dependencies, inner => tyChecker(inner, root, grade)),
	};
}

export const ty: ServerAdapter = {
	name: 'ty',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	rootMarkers: [...PYTHON_MARKERS, ...IGNORE_FILES],
	runsNoUntrustedCode: true,
	install: 'Run "uv tool install ty" or "pip install ty".',
	whyLeftOut: "excluded by the type checker's configuration",
	plan: (files, all, disabled) => rootsChoosing('ty', files, all, disabled).map(root => planFor(files, root)),
};
