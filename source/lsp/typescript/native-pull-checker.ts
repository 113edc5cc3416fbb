/**
 * A TypeScript 7 whose program API sidelight does not speak: its command line lists the files, and every one of
 * them is pulled over LSP after each change.
 */
import {execFile} from 'node:child_process';
import {relative, resolve} from 'node:path';
import type {LspDiagnostic} from '../../diagnostics/types.js';
import type {Checker, FileResults, Session} from '../adapter.js';
import {pull} from '../checking/diagnostics.js';
import {FileQueue} from '../checking/file-queue.js';
import {isInstalled, isWithin} from '../project-files.js';
import {isShown} from './findings.js';
import {tellNativeServer} from './native-checker.js';
import {referencedConfigs, type Workspace} from './workspace.js';

const ERROR_LINE = /^(?:(.+)\((\d+),(\d+)\): )?error TS(\d+): (.*)/;

export function nativePullChecker(session: Session, workspace: Workspace, program: string): Checker {
	const queue = new FileQueue(session);
	const stopped = new AbortController();
	let configErrors: FileResults = new Map();

	/** It exits with a code when the config has errors, which it then prints. */
	const tsc = (config: string, flag: string) =>
		new Promise<string>((done, fail) => {
			const options = {cwd: session.project, maxBuffer: 2 ** 28, signal: stopped.signal};
			execFile(program, ['--project', config, '--noEmit', '--pretty', 'false', flag], options, (error, output) =>
				error && typeof error.code !== 'number' ? fail(error) : done(output),
			);
		});

	function noteError(line: string, config: string): void {
		const [, file = config, row = 1, column = 1, code, message] = ERROR_LINE.exec(line) ?? [];
		if (!message || !file.endsWith('.json')) return;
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
		const files = new Set<string>();
		const configs = new Set(workspace.configs);
		for (const config of configs) {
			const [shown, listed] = await Promise.all([tsc(config, '--showConfig'), tsc(config, '--listFilesOnly')]);
			const references = shown.startsWith('{') ? (JSON.parse(shown).references ?? []) : [];
			for (const referenced of referencedConfigs(workspace, config, references)) configs.add(referenced);
			for (const line of listed.split('\n')) {
				if (!isWithin(session.project, line)) noteError(line, config);
				else files.add(relative(session.project, line));
			}
		}
		return [...files].filter(path => !isInstalled(path) && !path.endsWith('.json'));
	}

	return {
		async check(round) {
			tellNativeServer(session, round.changes);
			const before = configErrors;
			configErrors = new Map();
			const files = await listFiles();
			for (const path of new Set([...before.keys(), ...configErrors.keys()]))
				session.report(path, configErrors.get(path) ?? []);
			const check = async (path: string) => (await pull(session, path))?.filter(isShown);
			return queue.run(round, {files, affected: files, atOnce: 8, check});
		},
		dispose: async () => stopped.abort(),
	};
}
