/** pyright: settled when every file's pull has answered, after it has listed the project's files. */

import {join} from 'node:path';
import type {LogMessageParams} from 'vscode-languageserver-protocol';
import type {Checker, ServerAdapter, Session} from '../adapter.js';
import {discountingMark} from '../checking/byte-order-mark.js';
import {PULL_CAPABILITIES, pull} from '../checking/diagnostics.js';
import {tellChanges} from '../checking/documents.js';
import {FileQueue} from '../checking/file-queue.js';
import {ServerFault} from '../client/health.js';
import {inProject} from '../find-program.js';
import {PYTHON_INSTALL} from '../install-markers.js';
import {inPyrightScope} from './pyright-scope.js';
import {PYTHON_LANGUAGE_IDS, rootsChoosing} from './python.js';

const LISTED = /^(Found \d+ source files?|No source files found)/;
const BAD_CONFIG = /could not be parsed|parse attempt/;

function pyrightChecker(session: Session, root: string): Checker {
	const {connection} = session;
	const queue = new FileQueue(session);
	let listings = 0;
	let covered: ReadonlySet<string> = new Set();
	connection.on<LogMessageParams>('window/logMessage', ({message}) => {
		if (LISTED.test(message)) listings++;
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

	return {
		async check(round) {
			await connection.until(() => listings > 0);
			if (!connection.registered.has('textDocument/diagnostic')) {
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
			if (outcome.kind === 'checked') covered = outcome.covered;
			return outcome;
		},
	};
}

export const pyright: ServerAdapter = {
	name: 'pyright',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	configNames: ['pyrightconfig.json', 'pyproject.toml', 'ty.toml'],
	installMarkers: PYTHON_INSTALL,
	install: 'Run "npm install --global pyright", or install ty.',
	whyLeftOut: "excluded by the type checker's configuration",
	plan: context =>
		rootsChoosing('pyright', context).map(plan => ({
			...plan,
			files: plan.files.filter(inPyrightScope(context.files, plan.root)),
			setup: () => ({
				capabilities: PULL_CAPABILITIES,
				// The wrapper that PyPI distributes would otherwise look for a newer version.
				environment: {
					PYTHONDONTWRITEBYTECODE: '1',
					PYRIGHT_PYTHON_IGNORE_WARNINGS: '1',
					npm_config_offline: 'true',
				},
				settings: {
					python: {
						pythonPath: inProject(context.files, plan.root, 'python'),
						analysis: {diagnosticMode: 'workspace', autoSearchPaths: true},
					},
				},
			}),
			createChecker: session => pyrightChecker(discountingMark(session), plan.root),
		})),
};
