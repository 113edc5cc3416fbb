/** Deno: settled when every file's pull has answered. Nothing is downloaded, so an uncached import is unchecked. */
import {join} from 'node:path';
import {coveredCommands} from '../../checks/commands/flags.js';
import {ancestorsOf, isSearched} from '../../checks/files/disk.js';
import {findLaunch} from '../../checks/files/find-program.js';
import {configPlaces, groupByRoot} from '../../checks/files/roots.js';
import type {FolderRule} from '../../checks/inputs/types.js';
import {PACKAGE_NAMES} from '../../checks/inputs/types.js';
import {configRefusal, ServerFault} from '../../checks/lsp/faults.js';
import type {Checker, CheckerContext, ServerAdapter, ServerPlan} from '../../checks/servers/adapter.js';
import {PULL_CAPABILITIES, pull} from '../../checks/toolkit/diagnostics.js';
import {Documents, existingPaths} from '../../checks/toolkit/documents.js';
import {fileQueue} from '../../checks/toolkit/file-queue.js';
import {type HoldBackRule, withHeldBackProblems} from '../../checks/toolkit/held-back-problems.js';
import {isScript, SCRIPT_LANGUAGE_IDS} from '../javascript/scripts.js';
import {isShown} from '../typescript/findings.js';
import {DENO_CONFIGS, denoRootFinder} from '../typescript/project-configs.js';

const CONFIGS = [...DENO_CONFIGS, 'deno.lock', 'import_map.json', 'package.json', 'tsconfig.json'];
const SETTINGS = {
	enable: true,
	// Linting would load the plugins of every member of the workspace.
	lint: false,
	cacheOnSave: false,
	suggest: {imports: {autoDiscover: false, hosts: {}}},
};
const SETUP = {
	capabilities: PULL_CAPABILITIES,
	initializationOptions: SETTINGS,
	settings: {deno: SETTINGS},
	environment: {DENO_NO_UPDATE_CHECK: '1'},
};
/** Deno does not say what it reads. */
const IMPORTABLE: FolderRule = {
	effect: 'recheck',
	enters: isSearched,
	holds: path => isScript(path) || path.endsWith('.json'),
};
const UNCACHED: HoldBackRule = {
	reason: 'some of its imports have not been downloaded; run "deno install" or "deno check"',
	paths: [],
	covers: (_, {code}) => /^(no-cache|not-installed)/.test(`${code}`),
};

function denoChecker(context: CheckerContext, root: string, program: string): Checker {
	const {connection, project, inputs} = context;
	const documents = new Documents(context, SCRIPT_LANGUAGE_IDS);
	const checkFiles = fileQueue(context, 1, async path => (await pull(context, path))?.filter(isShown));
	inputs.folder(join(project, root), IMPORTABLE);
	for (const folder of ancestorsOf(join(project, root))) inputs.folder(join(folder, 'node_modules'), PACKAGE_NAMES);
	return {
		async check(round) {
			if (!connection.capabilities.diagnosticProvider)
				throw new ServerFault('refusal', 'is too old to say when it has finished; run "deno upgrade"');
			// Deno's server goes on without a config that it cannot read.
			if (round.isFirst) await context.run([program, 'info', '--json'], {refusal: configRefusal});
			// The server takes in changes on disk in its own time, but an open file's text at once.
			const isEdit = round.changes.every(({path, kind}) => kind === 'changed' && isScript(path));
			if (!round.isFirst && !isEdit) return {kind: 'outdated'};
			if (!round.isFirst) for (const path of existingPaths(round.changes)) await documents.show(path);
			return checkFiles(round, round.files);
		},
	};
}

export const deno: ServerAdapter = {
	name: 'deno',
	language: 'typescript',
	languageIds: SCRIPT_LANGUAGE_IDS,
	rootMarkers: CONFIGS,
	runsNoUntrustedCode: true,
	install: 'Install Deno, or run "npm install --global deno".',
	whyLeftOut: 'excluded by deno.json',
	plan: (files, sources) =>
		Array.from(groupByRoot(sources, denoRootFinder(files)), ([root, paths]): ServerPlan => {
			const launch = findLaunch(files, root, 'deno', 'lsp');
			const create = (context: CheckerContext) => denoChecker(context, root, launch?.command[0] ?? '');
			return {
				root,
				files: paths,
				launch,
				configs: configPlaces(files, CONFIGS),
				standsFor: coveredCommands(files, root, 'deno check', 'quiet|q frozen reload|r no-lock allow-import|I'),
				setup: () => SETUP,
				createChecker: context => withHeldBackProblems(context, () => [UNCACHED], create),
			};
		}),
};
