/** rust-analyzer: shows what `cargo check` finds, and is settled when a requested check has ended and it is idle. */

import {readFile, rm} from 'node:fs/promises';
import {join} from 'node:path';
import type {Checker, Plan, ServerAdapter, Session} from '../adapter.js';
import {pull} from '../checking/diagnostics.js';
import {surviving, tellChanges} from '../checking/documents.js';
import {holdPushes} from '../checking/held-pushes.js';
import {countWork} from '../checking/progress.js';
import {ServerFault} from '../client/health.js';
import {isWithin} from '../project-files.js';
import {groupByRoot, nearestHolding} from '../roots.js';
import {findRustAnalyzer, setupFor} from './rust-toolchain.js';

interface Status {
	health: 'ok' | 'warning' | 'error';
	quiescent: boolean;
	message?: string;
}

function rustChecker(session: Session, root: string): Checker {
	const {connection, scratch} = session;
	// Hints are the notes of another diagnostic, repeated on their own.
	const release = holdPushes(session, ({severity}, path) => severity !== 4 && isWithin(root, path));
	const checks = countWork(connection, token => token.startsWith('rust-analyzer/flycheck'));
	const unlinked = new Set<string>();
	let status: Status | undefined;
	connection.on<Status>('experimental/serverStatus', latest => {
		status = latest;
	});

	function refuse(why: string): never {
		connection.server.remember(`\n${why}`);
		throw new ServerFault('refusal', 'cannot run "cargo check" on this project');
	}

	async function idle(): Promise<void> {
		const isIdle = () => !!status?.quiescent && checks.open === 0;
		do {
			await connection.until(isIdle);
			await connection.request('rust-analyzer/analyzerStatus', {});
		} while (!isIdle());
		if (status?.health === 'error') refuse(status.message ?? '');
	}

	async function findUnlinked(paths: string[]): Promise<void> {
		for (const path of paths) {
			// It answers with an error for a file in a folder that it has not loaded.
			const found = await pull(session, path).catch(error =>
				error instanceof ServerFault ? Promise.reject(error) : undefined,
			);
			unlinked[!found || found.some(({code}) => code === 'unlinked-file') ? 'add' : 'delete'](path);
		}
	}

	return {
		async check(round) {
			const own = new Set(round.files);
			const doubtful = [...new Set([...surviving(round.changes), ...unlinked])].filter(path => own.has(path));
			await idle();
			tellChanges(session, round.changes);
			// The pull is answered after the changes are taken in, so any reload that they cause has begun by then.
			await findUnlinked(round.isFirst ? [] : round.files.slice(0, 1));
			await idle();
			await rm(join(scratch, 'cargo-exit'), {force: true});
			const before = checks.ended;
			connection.notify('rust-analyzer/runFlycheck', {textDocument: null});
			await connection.until(() => checks.ended > before);
			await idle();
			const exitCode = Number(await readFile(join(scratch, 'cargo-exit'), 'utf8'));
			const hasErrors = [...release(round).values()].flat().some(({severity}) => severity === 1);
			if (exitCode !== 0 && !hasErrors) refuse(await readFile(join(scratch, 'cargo-output'), 'utf8'));
			await findUnlinked(doubtful);
			return {kind: 'checked', covered: new Set(round.files.filter(path => !unlinked.has(path)))};
		},
	};
}

export const rustAnalyzer: ServerAdapter = {
	name: 'rust-analyzer',
	language: 'rust',
	languageIds: {'.rs': 'rust'},
	configNames: ['Cargo.toml'],
	installMarkers: /(^|\/)Cargo\.lock$/,
	install: 'Run "rustup component add rust-analyzer rust-src".',
	whyLeftOut: 'in no crate: no "mod" names it',
	plan({files}) {
		const manifests = files.named(['Cargo.toml']);
		const crateOf = nearestHolding(manifests);
		const workspaceOf = nearestHolding(manifests.filter(path => /^\s*\[workspace[.\]]/m.test(files.text(path))));
		const sources = files.withExtensions(['.rs']).filter(path => !/(^|\/)target\//.test(path));
		return Array.from(
			groupByRoot(sources, folder => workspaceOf(folder) ?? crateOf(folder)),
			([root, paths]): Plan => ({
				root,
				files: paths,
				launch: findRustAnalyzer(files, root),
				setup: scratch => setupFor(files, root, scratch),
				createChecker: session => rustChecker(session, root),
			}),
		);
	},
};
