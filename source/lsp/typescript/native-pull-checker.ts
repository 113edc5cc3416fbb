/**
 * A TypeScript 7 whose program API sidelight does not speak: its command line lists the files, and every one of
 * them is pulled over LSP after each change.
 */
import {dirname, relative, resolve} from 'node:path';
import type {LspDiagnostic} from '../../diagnostics/types.js';
import type {FileResults, Round, Session} from '../adapter.js';
import {pull} from '../checking/diagnostics.js';
import {Documents} from '../checking/documents.js';
import {FileQueue} from '../checking/file-queue.js';
import {isInstalled, isWithin} from '../project-files.js';
import {isShown} from './findings.js';
import {SCRIPT_LANGUAGE_IDS} from './language-ids.js';
import {tellNativeServer} from './native-checker.js';
import {isScript, type ProgramFiles} from './program-inputs.js';
import {placesTried} from './resolution-trace.js';
import type {VersionChecker} from './typescript-checker.js';
import {referencedConfigs, type Workspace} from './workspace.js';

const ERROR_LINE = /^(?:(.+)\((\d+),(\d+)\): )?error TS(\d+): (.*)/;

export function nativePullChecker(session: Session, workspace: Workspace, program: string): VersionChecker {
	const queue = new FileQueue(session);
	let configErrors: FileResults = new Map();
	let programs: ProgramFiles[] = [];
	const documents = new Documents(session, SCRIPT_LANGUAGE_IDS);
	let heldOpen = new Set<string>();
	let lookups = new Set<string>();

	/** It exits with a code when the config has errors, which it then prints. */
	async function tsc(config: string, ...flags: string[]): Promise<string> {
		const command = [program, '--project', config, '--noEmit', '--pretty', 'false', ...flags];
		return (await session.run(command, session.project)).stdout;
	}

	function noteError(line: string, config: string): void {
		const [, file = config, row = 1, column = 1, code, message] = ERROR_LINE.exec(line) ?? [];
		if (!message || isScript(file)) return;
		const start = {line: Number(row) - 1, character: Number(column) - 1};
		const error: LspDiagnostic = {
			message,
			severity: 1,
			range: {start, end: start},
			code: Number(code),
			source: 'ts',
		};
		const path = relative(session.project, resolve(session.project, file));
		configErrors.set(path, [...(configErrors.get(path) ?? []), error]);
	}

	async function listFiles(): Promise<string[]> {
		const configs = new Set(workspace.configs);
		programs = [];
		lookups = new Set();
		for (const config of configs) {
			const [shown, listed] = await Promise.all([
				tsc(config, '--showConfig'),
				tsc(config, '--listFilesOnly', '--traceResolution'),
			]);
			const references = shown.startsWith('{') ? (JSON.parse(shown).references ?? []) : [];
			for (const referenced of referencedConfigs(workspace, config, references)) configs.add(referenced);
			const lines = listed.split('\n');
			for (const line of lines) noteError(line, config);
			for (const place of placesTried(lines)) lookups.add(place);
			programs.push({config, members: lines.filter(line => line.startsWith('/') && !ERROR_LINE.test(line))});
		}
		const files = new Set(
			programs.flatMap(({members}) => members).filter(file => !isInstalled(file) && isScript(file)),
		);
		return Array.from(files, file => relative(session.project, file));
	}

	/** The server forgets a program with no open file, and would check what it imports from elsewhere with no config. */
	async function keepProgramsOpen({changes}: Round): Promise<void> {
		const before = heldOpen;
		heldOpen = new Set(
			programs.flatMap(({config = '', members}) => {
				const own = members.findLast(
					file => isWithin(dirname(config), file) && !isInstalled(file) && isScript(file),
				);
				return own ? relative(session.project, own) : [];
			}),
		);
		for (const path of before) if (!heldOpen.has(path)) documents.close(path);
		for (const path of heldOpen) {
			if (!before.has(path) || changes.some(change => change.path === path)) await documents.show(path);
			// Only a question about one of its own files brings a program up to date.
			await pull(session, path);
		}
	}

	return {
		async check(round) {
			tellNativeServer(session, round.changes);
			const before = configErrors;
			configErrors = new Map();
			const files = await listFiles();
			for (const path of new Set([...before.keys(), ...configErrors.keys()]))
				session.report(path, configErrors.get(path) ?? []);
			await keepProgramsOpen(round);
			const check = async (path: string) => (await pull(session, path))?.filter(isShown);
			return queue.run(round, {files, affected: files, atOnce: 8, check});
		},
		programs: () => programs,
		newLookups: async () => lookups,
	};
}
