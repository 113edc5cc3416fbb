/** TypeScript 5 and 6: settled when tsserver has answered for every file that the changes can affect. */
import {basename, join, relative} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {absoluteChanges, isInstalled, isOutside} from '../../../checks/files/disk.js';
import type {CheckerContext, FileResults, Round} from '../../../checks/servers/adapter.js';
import {withoutRepeats} from '../../../checks/toolkit/diagnostics.js';
import {tellChanges} from '../../../checks/toolkit/documents.js';
import {checkEach, fileQueue} from '../../../checks/toolkit/file-queue.js';
import {affectTest} from '../../../checks/toolkit/import-graph.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {addTo} from '../../../system/collections.js';
import {isWithin} from '../../../system/paths.js';
import {isScript} from '../../javascript/scripts.js';
import {startCompilerThread} from '../compiler-thread.js';
import type {ConfigSet} from '../config-chain.js';
import {lacksExport, lacksGlobalType} from '../findings.js';
import type {Installation} from '../installations.js';
import type {ProgramFiles} from '../program-inputs.js';
import {DEPRECATION_CODES} from '../removed-options.js';
import type {VersionChecker} from '../typescript-checker.js';
import {takesChangesFromClient, tsserverOn} from './tsserver.js';
import {tsserverProjects} from './tsserver-projects.js';
import type {SyntaxMethods} from './typescript-syntax.worker.js';

export function tsserverChecker(
	context: CheckerContext,
	configSet: ConfigSet,
	installation: Installation,
): VersionChecker {
	const {connection, project} = context;
	const tsserver = tsserverOn(connection);
	const syntax = startCompilerThread<SyntaxMethods>('typescript-syntax');
	const projects = tsserverProjects(context, tsserver, syntax.call, configSet);
	const checkFiles = fileQueue(context, 1, checkFile);
	const absolute = (path: string) => join(project, path);
	const latest: FileResults = new Map();
	const filesThat = (test: typeof lacksExport) =>
		[...latest].filter(([, found]) => test(found)).map(([path]) => path);
	let programs = new Map<string, string[]>();
	let programFiles: ProgramFiles[] = [];
	/** For each file that is checked, the configs that compile it. */
	let configsOf = new Map<string, string[]>();
	let canAffect = affectTest([]);
	let linking = Promise.resolve();
	let tookShortcut = false;
	// The thread loads the compiler while tsserver does. If it fails, so does the first round.
	void Promise.allSettled([syntax.call.beginRound(installation.folder, [])]);

	async function checkFile(path: string) {
		const file = absolute(path);
		const ofBase = programs.has(file) ? undefined : projects.bases.get(file);
		if (ofBase) return ofBase;
		const asking = programs.has(file)
			? [tsserver.configDiagnostics(file)]
			: (configsOf.get(path) ?? []).map(config => tsserver.fileDiagnostics(file, config));
		// The bundled TypeScript 6 is there for the very options that it warns of.
		const isWanted = ({code}: LspDiagnostic) =>
			installation.origin !== 'bundled' || !DEPRECATION_CODES.includes(code);
		const diagnostics = withoutRepeats((await Promise.all(asking)).flat()).filter(isWanted);
		latest.set(path, diagnostics);
		return diagnostics;
	}

	function indexPrograms(): void {
		const before = configsOf;
		configsOf = new Map();
		for (const [config, files] of programs) {
			for (const file of files) {
				const isConfig = file === config || projects.bases.has(file);
				const isLibrary = isWithin(installation.folder, file);
				if (isConfig || !isLibrary) addTo(configsOf, relative(project, file), config);
			}
		}
		programFiles = Array.from(programs, ([config, files]) => ({
			config,
			members: files.filter(file => file !== config && !projects.bases.has(file)),
		}));
		for (const path of before.keys()) if (!configsOf.has(path)) context.report(path, []);
	}

	/** Brings tsserver up to date, and returns the files to check besides the edited ones. */
	async function advance({isFirst, changes}: Round): Promise<Iterable<string>> {
		const changed = changes.map(({path}) => absolute(path));
		tellChanges(context, changes);
		await projects.documents.refresh(changes);
		const inPrograms = new Set([...programs.values()].flat());
		const isConfig = (file: string) =>
			file.endsWith('.json') && (inPrograms.has(file) || basename(file) === 'package.json');
		const mustLoad = isFirst || changes.some(({kind}) => kind !== 'changed') || changed.some(isConfig);
		if (!isFirst && !takesChangesFromClient(installation)) await projects.reread(changes, mustLoad);
		if (mustLoad) await projects.load();

		const before = programs;
		programs = await projects.list();
		const sorted = (lists: typeof programs) => Array.from(lists.values(), files => files.toSorted());
		if (isFirst || changed.some(isConfig) || !isDeepStrictEqual(sorted(before), sorted(programs))) {
			indexPrograms();
			linking = Promise.all([syntax.call.linkAll(programs, changed), syntax.call.graphs()]).then(([, graphs]) => {
				canAffect = affectTest(graphs);
			});
			// With no edit to trace a problem to, the graphs are built while tsserver checks.
			if (changes.length > 0) await linking;
		} else {
			const edited = changed.filter(file => inPrograms.has(file));
			const affected = await syntax.call.affectedBy(edited);
			if (affected !== 'everything' && !mustLoad && filesThat(lacksGlobalType).length === 0) {
				tookShortcut ||= edited.length > 0;
				return [...affected.map(file => relative(project, file)), ...filesThat(lacksExport)];
			}
			canAffect = affectTest(await syntax.call.graphs());
		}
		tookShortcut = false;
		return configsOf.keys();
	}

	return {
		async check(round) {
			await syntax.call.beginRound(installation.folder, absoluteChanges(project, round.changes));
			const affected = await advance(round);
			const [outcome] = await Promise.all([checkFiles(round, [...configsOf.keys()], affected), linking]);
			if (outcome.kind !== 'checked') return outcome;
			// Last, since a missing global type is noticed only while the file that needs it is checked.
			for (const path of outcome.covered)
				if (programs.has(absolute(path))) context.report(path, await checkFile(path));
			const isSource = (path: string) => !isInstalled(path) && !isOutside(path) && isScript(path);
			return {kind: 'checked', covered: new Set([...outcome.covered].filter(isSource))};
		},
		async recheckAll(interrupted) {
			const results = tookShortcut ? await checkEach(configsOf.keys(), checkFile, interrupted) : undefined;
			if (results) tookShortcut = false;
			return results;
		},
		canAffect: (changed, path) => canAffect(absolute(changed), absolute(path)),
		programs: () => programFiles,
		newLookups: syntax.call.newLookups,
		emit: syntax.call.emit,
		dispose: syntax.stop,
	};
}
