/** pyright: settled when every affected file's pull has answered, after it has listed the project's files. */
import {join, relative} from 'node:path';
import type {LogMessageParams} from 'vscode-languageserver-protocol';
import {URI} from 'vscode-uri';
import type {OwnCommand} from '../../checks/commands/types.js';
import {isInstalled} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {effectAt} from '../../checks/inputs/types.js';
import {configRefusal, ServerFault} from '../../checks/lsp/faults.js';
import type {CheckerContext, Round, RoundOutcome, ServerAdapter, ServerPlan} from '../../checks/servers/adapter.js';
import {discountingMark} from '../../checks/toolkit/byte-order-mark.js';
import {PULL_CAPABILITIES, pull} from '../../checks/toolkit/diagnostics.js';
import {Documents, tellChanges} from '../../checks/toolkit/documents.js';
import {checkEach, fileQueue} from '../../checks/toolkit/file-queue.js';
import {dependenciesOf} from './dependencies.js';
import {environmentOf, pythonVariables} from './environment.js';
import {pythonImports} from './imports.js';
import {localEditTest} from './local-edits.js';
import type {PythonChecker} from './missing-packages.js';
import {withoutMissingPackages} from './missing-packages.js';
import {pyrightScope} from './pyright-scope.js';
import {rootsChoosing, type TypeCheckerRoot} from './roots.js';
import type {ToolRun} from './runs.js';
import {alsoUnfollowed, takes} from './runs.js';
import {searchPathWatcher} from './search-paths.js';
import type {Grading} from './severity.js';
import {grading, isSyntaxError} from './severity.js';
import {PYTHON_LANGUAGE_IDS, PYTHON_MARKERS} from './tools.js';

type Scope = ReturnType<typeof pyrightScope>;

const LISTED = /^(Found \d+ source files?|No source files found)/;
const BAD_CONFIG = /could not be parsed|parse attempt/;
const PARSED = /\bparsing: (file:\S+)/;
/** pyright's own stubs change only with the program. */
const BUNDLED = '/typeshed-fallback/';
/** The wrapper that PyPI distributes would otherwise look for a newer version. */
const ENVIRONMENT = {PYRIGHT_PYTHON_IGNORE_WARNINGS: '1', npm_config_offline: 'true'};
/** The trace names each file that pyright reads. */
const ANALYSIS = {diagnosticMode: 'workspace', autoSearchPaths: true, logLevel: 'Trace'};
/** Told that folders can change, older versions wait for a change before they load their settings. */
const CAPABILITIES = {...PULL_CAPABILITIES, workspace: {workspaceFolders: false}};

function pyrightChecker(context: CheckerContext, root: string, scope: Scope, grade: Grading): PythonChecker {
	const {connection, project, inputs} = context;
	const folder = join(project, root);
	const imports = pythonImports(project);
	const watchSearchPath = searchPathWatcher(inputs, folder, true);
	const searchPaths = new Set([folder, ...scope.searched]);
	let parsed: string[] = [];
	let isListingSearchPaths = false;
	const documents = new Documents(context, PYTHON_LANGUAGE_IDS);
	const checkFiles = fileQueue(context, 4, checkFile);
	const isLocalEdit = localEditTest(project);
	/** Files with a syntax error. The parser's recovery may change what they declare. */
	const unparsed = new Set<string>();
	let tookShortcut = false;
	let listings = 0;
	let covered: ReadonlySet<string> = new Set();
	connection.on<LogMessageParams>('window/logMessage', ({message}) => {
		if (LISTED.test(message)) listings++;
		const searchPath = isListingSearchPaths ? /^ {4}(\/.*)/.exec(message)?.[1] : undefined;
		if (searchPath && !searchPath.includes(BUNDLED)) searchPaths.add(searchPath);
		isListingSearchPaths = !!searchPath || message.trim() === 'Search paths:';
		const uri = PARSED.exec(message)?.[1];
		if (uri && !uri.includes(BUNDLED)) parsed.push(URI.parse(uri).fsPath);
		if (BAD_CONFIG.test(message)) connection.fail(configRefusal());
	});

	/** Until pyright has listed its files, it answers alike for a new file and for an excluded one. */
	async function listAgain(): Promise<void> {
		connection.notify('workspace/didChangeConfiguration', {settings: null});
		// A pull is answered only once the settings are applied, so the next listing follows them.
		await pull(context, join(root, 'sidelight-barrier.py'));
		const before = listings;
		await connection.until(() => listings > before);
	}

	async function checkFile(path: string) {
		const ask = () => pull(context, path);
		// A script can name a file that the config does not include, which the server checks only while it is open.
		const diagnostics = await (scope.includes(path) ? ask() : documents.whileOpen(path, ask));
		if (diagnostics?.some(isSyntaxError)) unparsed.add(path);
		else unparsed.delete(path);
		return diagnostics?.map(grade);
	}

	/** pyright would check every importer of an edited file again, and their importers in turn. */
	async function checkAffected(round: Round, isLocal: boolean): Promise<RoundOutcome> {
		const hasSyntaxError = () => round.changes.some(({path}) => unparsed.has(path));
		if (isLocal && !hasSyntaxError()) {
			const outcome = await checkFiles(round, round.files, []);
			tookShortcut = true;
			if (!hasSyntaxError()) return outcome;
		}
		tookShortcut = false;
		return checkFiles(round, round.files);
	}

	function stateInputs(): void {
		for (const each of searchPaths) watchSearchPath(each);
		for (const file of parsed) inputs.optional([file], effectAt(folder, file));
		imports.addRead(parsed.filter(file => !isInstalled(file)).map(file => relative(project, file)));
		parsed = [];
	}

	return {
		searchPaths,
		canAffect: imports.canAffect,
		async check(round) {
			imports.note(round);
			const isLocal = await isLocalEdit(round);
			await connection.until(() => listings > 0);
			if (connection.registered('textDocument/diagnostic').length === 0) {
				throw new ServerFault(
					'misbehaviour',
					'is too old to say when a check is complete; update it to 1.1.407 or later',
				);
			}
			tellChanges(context, round.changes);
			if (round.changes.some(({path, kind}) => kind !== 'changed' || !covered.has(path))) await listAgain();
			const outcome = await checkAffected(round, isLocal);
			stateInputs();
			if (outcome.kind === 'checked') covered = outcome.covered;
			return outcome;
		},
		async recheckAll(interrupted) {
			const results = tookShortcut ? await checkEach(covered, checkFile, interrupted) : undefined;
			if (results) tookShortcut = false;
			return results;
		},
	};
}

/** The server reads only the config that it finds in its root. */
function commandOf(files: ProjectFiles, {call, flags, root}: ToolRun, {config}: Scope): OwnCommand {
	const named = flags.all('project').map(path => files.absolute(call.folder, path));
	const isFound = named.every(path => path === config || path === files.absolute(root));
	return alsoUnfollowed(flags.command, isFound ? [] : ['--project']);
}

function planFor(
	files: ProjectFiles,
	{root, sources, runs, launch, python, isAdvisory, isSide}: TypeCheckerRoot,
): ServerPlan {
	const scope = pyrightScope(files, root);
	// Paths on the command line take the place of `include`.
	const isTaken = (path: string) =>
		runs.some(run => (run.paths.length > 0 ? takes(files, run, path) : scope.includes(path)));
	const checked = sources.filter(path => isTaken(path) && !scope.excludes(path));
	const failsOnWarning = runs.some(({flags}) => flags.has('warnings') && flags.last('level') !== 'error');
	const grade = grading({isAdvisory, failsOnWarning});
	const dependencies = dependenciesOf(files, checked);
	const settings = {python: {pythonPath: python, analysis: ANALYSIS}};
	return {
		root,
		isSide,
		files: checked,
		launch,
		standsFor: runs.map(run => commandOf(files, run, scope)),
		identity: JSON.stringify([isAdvisory, failsOnWarning, dependencies]),
		configs: scope.configs.concat(python ? join(environmentOf(python), 'pyvenv.cfg') : []),
		setup: (_, copyTop) => ({
			capabilities: CAPABILITIES,
			environment: {...ENVIRONMENT, ...pythonVariables(copyTop)},
			settings,
		}),
		createChecker: context =>
			withoutMissingPackages(discountingMark(context), root, dependencies, inner =>
				pyrightChecker(inner, root, scope, grade),
			),
	};
}

export const pyright: ServerAdapter = {
	name: 'pyright',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	rootMarkers: PYTHON_MARKERS,
	runsNoUntrustedCode: true,
	statesAllInputs: true,
	install: 'Run "npm install --global pyright", or install ty.',
	whyLeftOut: "excluded by the type checker's configuration",
	plan: (files, all, disabled) =>
		rootsChoosing('pyright', files, all, disabled)
			.map(root => planFor(files, root))
			.filter(plan => plan.files.length > 0),
};
