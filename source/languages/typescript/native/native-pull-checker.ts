/**
 * A TypeScript 7 whose program API sidelight does not speak: its command line lists the files, and every one of
 * them is pulled over LSP after each change.
 */
import {dirname, relative, resolve} from 'node:path';
import {isInstalled} from '../../../checks/files/disk.js';
import type {CheckerContext, FileResults, Round} from '../../../checks/servers/adapter.js';
import {pull, resultReplacer} from '../../../checks/toolkit/diagnostics.js';
import {Documents} from '../../../checks/toolkit/documents.js';
import {fileQueue} from '../../../checks/toolkit/file-queue.js';
import {addTo} from '../../../system/collections.js';
import {isWithin} from '../../../system/paths.js';
import {isScript, SCRIPT_LANGUAGE_IDS} from '../../javascript/scripts.js';
import {type ConfigSet, withReferenced} from '../config-chain.js';
import {isShown, tsDiagnostic} from '../findings.js';
import type {ProgramFiles} from '../program-inputs.js';
import type {VersionChecker} from '../typescript-checker.js';
import {tellNativeServer} from './native-checker.js';
import {placesTried} from './resolution-trace.js';

const ERROR_LINE = /^(?:(.+)\((\d+),(\d+)\): )?error TS(\d+): (.*)/;
const LISTING = ['--noEmit', '--pretty', 'false', '--listFilesOnly', '--traceResolution'];

const isOwnScript = (file: string) => isScript(file) && !isInstalled(file);

export function nativePullChecker(context: CheckerContext, configSet: ConfigSet, program: string): VersionChecker {
	const {project} = context;
	const checkFiles = fileQueue(context, 8, async path => (await pull(context, path))?.filter(isShown));
	const replaceConfigErrors = resultReplacer(context);
	let programs: ProgramFiles[] = [];
	const documents = new Documents(context, SCRIPT_LANGUAGE_IDS);
	let lookups = new Set<string>();

	function noteError(errors: FileResults, line: string, config: string): void {
		const [, file = config, row = 1, column = 1, code, message] = ERROR_LINE.exec(line) ?? [];
		if (!message || isScript(file)) return;
		const start = {line: Number(row) - 1, character: Number(column) - 1};
		addTo(errors, relative(project, resolve(project, file)), tsDiagnostic(message, Number(code), 1, start));
	}

	async function listFiles(): Promise<string[]> {
		const configErrors: FileResults = new Map();
		programs = [];
		lookups = new Set();
		for (const config of withReferenced(configSet)) {
			// The exit code is of no interest: tsc prints a config's errors along with the files.
			const lines = (await context.run([program, '--project', config, ...LISTING], {cwd: project})).split('\n');
			for (const line of lines) noteError(configErrors, line, config);
			for (const place of placesTried(lines)) lookups.add(place);
			programs.push({config, members: lines.filter(line => line.startsWith('/') && !ERROR_LINE.test(line))});
		}
		replaceConfigErrors(configErrors);
		const files = new Set(programs.flatMap(({members}) => members).filter(isOwnScript));
		return Array.from(files, file => relative(project, file));
	}

	/** The server forgets a program with no open file, and would check what it imports from elsewhere with no config. */
	async function keepProgramsOpen({changes}: Round): Promise<void> {
		const paths = programs
			.map(({config = '', members}) =>
				members.findLast(file => isWithin(dirname(config), file) && isOwnScript(file)),
			)
			.filter(file => file !== undefined)
			.map(file => relative(project, file));
		await documents.refresh(changes);
		await documents.keepOpen(paths);
		// Only a question about one of its own files brings a program up to date.
		for (const path of paths) await pull(context, path);
	}

	return {
		async check(round) {
			tellNativeServer(context, round.changes);
			const files = await listFiles();
			await keepProgramsOpen(round);
			return checkFiles(round, files);
		},
		programs: () => programs,
		newLookups: async () => lookups,
	};
}
