/** pyright: settled when every file's pull has answered, after it has listed the project's files. */

import {join, relative} from 'node:path';
import type {LogMessageParams} from 'vscode-languageserver-protocol';
import {URI} from 'vscode-uri';
import type {Checker, Plan, ServerAdapter, Session} from '../adapter.js';
import {discountingMark} from '../checking/byte-order-mark.js';
import {PULL_CAPABILITIES, pull} from '../checking/diagnostics.js';
import {tellChanges} from '../checking/documents.js';
import {FileQueue} from '../checking/file-queue.js';
import {ServerFault} from '../client/health.js';
import {isInstalled} from '../project-files.js';
import {pythonImports} from '../python/imports.js';
import {pyrightScope} from '../python/pyright-scope.js';
import {environmentOf, PYTHON_LANGUAGE_IDS, PYTHON_MARKERS, rootsChoosing} from '../python/roots.js';
import {effectAt, searchPathWatcher} from '../python/search-paths.js';

const LISTED = /^(Found \d+ source files?|No source files found)/;
const BAD_CONFIG = /could not be parsed|parse attempt/;
const PARSED = /\bparsing: (file:\S+)/;
/** Its own stubs change only with the program. */
const BUNDLED = '/typeshed-fallback/';

function pyrightChecker(session: Session, root: string, searched: readonly string[]): Checker {
	const {connection, project, inputs} = session;
	const folder = join(project, root);
	const imports = pythonImports(project);
	const watchSearchPath = searchPathWatcher(inputs, folder, true);
	const searchPaths = new Set([folder, ...searched]);
	let parsed: string[] = [];
	let isListingSearchPaths = false;
	const queue = new FileQueue(session);
	let listings = 0;
	let covered: ReadonlySet<string> = new Set();
	connection.on<LogMessageParams>('window/logMessage', ({message}) => {
		if (LISTED.test(message)) listings++;
		const searchPath = isListingSearchPaths ? /^ {4}(\/.*)/.exec(message)?.[1] : undefined;
		if (searchPath && !searchPath.includes(BUNDLED)) searchPaths.add(searchPath);
		isListingSearchPaths = !!searchPath || message.trim() === 'Search paths:';
		const uri = PARSED.exec(message)?.[1];
		if (uri && !uri.includes(BUNDLED)) parsed.push(URI.parse(uri).fsPath);
		if (BAD_CONFIG.test(message)) connection.fail(new ServerFault('refusal', 'cannot read its configuration'));
	});

	/** Until it has listed its files, it answers alike for a new file and for an excluded one. */
	async function listAgain(): Promise<void> {
		connection.notify('workspace/didChangeConfiguration', {settings: null});
		// A pull is answered only once the settings are applied, so the next listing follows them.
		await pull(session, join(root, 'sidelight-barrier.py'));
		const before = listings;
		await connection.until(() => listings > before);
	}

	function stateInputs(): void {
		for (const each of searchPaths) watchSearchPath(each);
		for (const file of parsed) inputs.optional([file], effectAt(folder, file));
		imports.addRead(parsed.filter(file => !isInstalled(file)).map(file => relative(project, file)));
		parsed = [];
	}

	return {
		canAffect: imports.canAffect,
		async check(round) {
			imports.note(round);
			await connection.until(() => listings > 0);
			if (connection.registered('textDocument/diagnostic').length === 0) {
				throw new ServerFault('misbehaviour', 'is too old to say when a check is complete; update it');
			}
			tellChanges(session, round.changes);
			if (round.changes.some(({path, kind}) => kind !== 'changed' || !covered.has(path))) await listAgain();
			const {files} = round;
			const outcome = await queue.run(round, {
				files,
				affected: files,
				atOnce: 4,
				check: path => pull(session, path),
			});
			stateInputs();
			if (outcome.kind === 'checked') covered = outcome.covered;
			return outcome;
		},
	};
}

export const pyright: ServerAdapter = {
	name: 'pyright',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	rootMarkers: PYTHON_MARKERS,
	install: 'Run "npm install --global pyright", or install ty.',
	whyLeftOut: "excluded by the type checker's configuration",
	plan: context =>
		rootsChoosing('pyright', context).flatMap(({root, files, launch, python}): Plan[] => {
			const {configs, searched, includes} = pyrightScope(context.files, root);
			const included = files.filter(includes);
			if (included.length === 0) return [];
			const setup = () => ({
				capabilities: PULL_CAPABILITIES,
				// The wrapper that PyPI distributes would otherwise look for a newer version.
				environment: {
					PYTHONDONTWRITEBYTECODE: '1',
					PYRIGHT_PYTHON_IGNORE_WARNINGS: '1',
					npm_config_offline: 'true',
				},
				settings: {
					// Its trace names each file that it reads.
					python: {
						pythonPath: python,
						analysis: {diagnosticMode: 'workspace', autoSearchPaths: true, logLevel: 'Trace'},
					},
				},
			});
			return [
				{
					root,
					files: included,
					launch,
					configs: python ? [...configs, join(environmentOf(python), 'pyvenv.cfg')] : configs,
					setup,
					createChecker: session => pyrightChecker(discountingMark(session), root, searched),
				},
			];
		}),
};
