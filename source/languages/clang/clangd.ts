/** clangd: a file is settled when a push carries the version of a fresh open. A change rechecks what includes it. */
import {availableParallelism} from 'node:os';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {setImmediate as yieldToEvents} from 'node:timers/promises';
import {plainCommand} from '../../checks/commands/flags.js';
import {findLaunch} from '../../checks/files/find-program.js';
import {configPlaces, userConfig} from '../../checks/files/roots.js';
import {configRefusal} from '../../checks/lsp/faults.js';
import type {Checker, CheckerContext, ServerAdapter} from '../../checks/servers/adapter.js';
import {readText} from '../../checks/toolkit/documents.js';
import {fileQueue} from '../../checks/toolkit/file-queue.js';
import {openAndAwaitPush} from '../../checks/toolkit/versioned-pushes.js';
import {areMinority} from '../minority.js';
import {Includes} from './includes.js';
import {withWholeParse} from './whole-parse.js';

const LANGUAGE_IDS = {
	'.c': 'c',
	'.h': 'c',
	'.cc': 'cpp',
	'.cpp': 'cpp',
	'.cxx': 'cpp',
	'.hh': 'cpp',
	'.hpp': 'cpp',
	'.hxx': 'cpp',
};
const CONFIGS = ['compile_commands.json', 'compile_flags.txt', '.clangd'];
/** Debian and Ubuntu put the version in the name. */
const PROGRAMS = ['clangd', ...Array.from({length: 10}, (_, older) => `clangd-${23 - older}`)];
const DATABASE = /^.\[[\d:.]+\] (Loaded|Failed to load) compilation database from (\/.*?\.(?:json|txt))/;
const BAD_CONFIG = /^E\[[\d:.]+\] config error at /;

/** clangd's log gives the folder and the full command for each file, and says what became of its configs. */
function followLog({connection, inputs, project}: CheckerContext, includes: Includes): void {
	let cwd = project;
	function read(line: string): void {
		cwd = /^\[(\/.*)\]$/.exec(line)?.[1] ?? cwd;
		if (/^V\[[\d:.]+\] Driver produced command: /.test(line)) includes.addCommand(line, cwd);
		const [, outcome, database] = DATABASE.exec(line) ?? [];
		if (database) inputs.optional([database], 'restart');
		if (outcome === 'Failed to load' || BAD_CONFIG.test(line)) connection.fail(configRefusal(line));
	}
	createInterface({input: connection.server.stderr}).on('line', line => connection.guard(() => read(line)));
}

function clangdChecker(context: CheckerContext): Checker {
	const checkOpened = openAndAwaitPush(context, LANGUAGE_IDS);
	const checkFiles = fileQueue(context, Math.min(4, availableParallelism()), check);
	const includes = new Includes(context.inputs);
	const absolute = (path: string) => join(context.project, path);
	followLog(context, includes);

	async function check(path: string) {
		const text = await readText(context, path);
		return text === undefined ? undefined : withWholeParse(path, text, checkOpened);
	}

	return {
		canAffect: (changed, path) =>
			includes.isEverywhere(absolute(changed)) || includes.graph.canAffect(changed, path),
		async check(round) {
			const {files, isFirst, changes} = round;
			const changed = (isFirst ? files : changes.map(({path}) => path)).map(absolute);
			const cameOrWent = changes.some(({kind}) => kind !== 'changed');
			includes.read(changed, cameOrWent);
			const isWide = isFirst || changed.some(file => includes.isEverywhere(file));
			const affected = isWide ? files : includes.graph.affectedAmong(files, changed);
			const outcome = await checkFiles(round, files, affected);
			// A file's command is logged before its result is sent, but comes through another pipe.
			await yieldToEvents();
			includes.walkFrom(changed);
			return outcome;
		},
	};
}

export const clangd: ServerAdapter = {
	name: 'clangd',
	language: 'c/c++',
	languageIds: LANGUAGE_IDS,
	rootMarkers: CONFIGS,
	runsNoUntrustedCode: true,
	install: 'Install clangd, for example with "apt install clangd" or "brew install llvm".',
	whyLeftOut: 'no compile_commands.json or compile_flags.txt says how to compile it',
	plan(files, all) {
		const sources = all.filter(path => !path.includes('CMakeFiles/'));
		if (sources.length === 0) return [];
		const configs = configPlaces(files, [...CONFIGS, 'build/compile_commands.json']);
		if (!configs.some(config => files.exists(config)) && areMinority(files, sources)) return [];
		const words = ['--background-index=false', '--pch-storage=memory', '--log=verbose'];
		const launch = PROGRAMS.map(name => findLaunch(files, '', name, ...words)).find(Boolean);
		// A change restarts clangd, which would go on using the old flags for some seconds.
		configs.push(userConfig('clangd/config.yaml'));
		const standsFor = [plainCommand('clang -fsyntax-only')];
		return [{root: '', files: sources, launch, configs, standsFor, createChecker: clangdChecker}];
	},
};
