/** rust-analyzer: shows what `cargo check` finds, and is settled when a requested check has ended and it is idle. */

import {readFile, rm, stat, writeFile} from 'node:fs/promises';
import {basename, join} from 'node:path';
import type {Checker, Plan, ServerAdapter, Session} from '../adapter.js';
import {pull} from '../checking/diagnostics.js';
import {tellChanges} from '../checking/documents.js';
import {holdPushes} from '../checking/held-pushes.js';
import {affectTest} from '../checking/import-graph.js';
import {countWork} from '../checking/progress.js';
import {ServerFault} from '../client/health.js';
import type {FolderRule} from '../inputs/types.js';
import {ancestorsOf, isOutside} from '../project-files.js';
import {type CargoRun, forgetOutdatedUnits, readCargoRun} from '../rust/cargo-run.js';
import {buildFolderOf, cargoConfigs, findRustAnalyzer, selectionOf, setupFor} from '../rust/toolchain.js';
import {type CargoRoot, cargoRoots} from '../rust/workspaces.js';

const isSearched = (folder: string) => !/^(\.|target$|node_modules$)/.test(basename(folder));
const EVERY_FILE: FolderRule = {effect: 'recheck', enters: isSearched, holds: isSearched};
/** A module's file may be missing now, and the compiler's lists name only those that it found. */
const MODULE_NAMES: FolderRule = {...EVERY_FILE, holds: path => path.endsWith('.rs'), namesOnly: true};
const BLOCKED = 'cargo does not get as far as these while other code fails to compile';

interface Status {
	health: 'ok' | 'warning' | 'error';
	quiescent: boolean;
	message?: string;
}

function rustChecker(session: Session, {root, crates}: CargoRoot): Checker {
	const {connection, scratch, project, inputs} = session;
	const folder = join(project, root);
	const release = holdPushes(session);
	const checks = countWork(connection, token => token.startsWith('rust-analyzer/flycheck'));
	const canAffectCrate = affectTest([
		new Map(
			Array.from(crates, ([crate, imports]) => [
				join(project, crate),
				{imports: imports.map(each => join(project, each)), isGlobal: false},
			]),
		),
	]);
	const crateFolders = new Set(Array.from(crates.keys(), crate => join(project, crate)));
	const crateOf = (path: string) => ancestorsOf(join(project, path)).find(above => crateFolders.has(above)) ?? '';
	/** Those that no crate read when all last compiled. */
	let unlinked = new Set<string>();
	let latest: CargoRun | undefined;
	for (const crate of crates.keys()) if (isOutside(crate)) inputs.folder(join(project, crate, 'src'), MODULE_NAMES);
	let status: Status | undefined;
	connection.on<Status>('experimental/serverStatus', sent => {
		status = sent;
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

	async function runCargo(): Promise<CargoRun> {
		await rm(join(scratch, 'cargo-exit'), {force: true});
		// By the file system's clock, which can lag behind ours.
		await writeFile(join(scratch, 'cargo-start'), 'now');
		const {mtimeMs: startedAt} = await stat(join(scratch, 'cargo-start'));
		const before = checks.ended;
		connection.notify('rust-analyzer/runFlycheck', {textDocument: null});
		await connection.until(() => checks.ended > before);
		await idle();
		return readCargoRun(
			await readFile(join(scratch, 'cargo-messages'), 'utf8'),
			folder,
			buildFolderOf(folder),
			startedAt,
		);
	}

	function stateInputs({units, missing, watchedByScripts}: CargoRun): void {
		inputs.optional([...units.flatMap(({read}) => read), ...missing, ...watchedByScripts], 'recheck');
		for (const path of watchedByScripts) inputs.folder(path, EVERY_FILE);
	}

	return {
		canAffect(changed, path) {
			if (!changed.endsWith('.rs')) return true;
			const [file, other] = [join(project, changed), join(project, path)];
			const isShared = latest?.units.some(({read}) => read.includes(file) && read.includes(other));
			return isShared || canAffectCrate(crateOf(changed), crateOf(path));
		},
		async check(round) {
			await idle();
			tellChanges(session, round.changes);
			// The pull is answered after the changes are taken in, so any reload that they cause has begun by then.
			for (const path of round.isFirst ? [] : round.files.slice(0, 1)) {
				await pull(session, path).catch(error => error instanceof ServerFault && Promise.reject(error));
			}
			await idle();
			latest = await runCargo();
			if (forgetOutdatedUnits(latest)) latest = await runCargo();
			stateInputs(latest);

			const isCompiled = Number(await readFile(join(scratch, 'cargo-exit'), 'utf8')) === 0;
			// Hints are the notes of another diagnostic, repeated on their own.
			const shown = release(round, ({severity}) => severity !== 4);
			if (!isCompiled && !shown.some(({severity}) => severity === 1)) {
				refuse(await readFile(join(scratch, 'cargo-output'), 'utf8'));
			}
			const read = new Set(latest.units.flatMap(unit => unit.read));
			const unread = round.files.filter(path => !read.has(join(project, path)));
			if (isCompiled) unlinked = new Set(unread);
			const blocked = unread.filter(path => !unlinked.has(path));
			const covered = new Set(round.files.filter(path => read.has(join(project, path)) || !unlinked.has(path)));
			return {kind: 'checked', covered, gaps: blocked.length > 0 ? [{reason: BLOCKED, paths: blocked}] : []};
		},
	};
}

export const rustAnalyzer: ServerAdapter = {
	name: 'rust-analyzer',
	language: 'rust',
	languageIds: {'.rs': 'rust'},
	rootMarkers: ['Cargo.toml'],
	install: 'Run "rustup component add rust-analyzer rust-src".',
	whyLeftOut: 'in no crate: no "mod" names it',
	plan: ({files}) =>
		cargoRoots(files).map((cargoRoot): Plan => {
			const {root, crates} = cargoRoot;
			const manifests = Array.from(crates.keys(), crate => files.absolute(crate, 'Cargo.toml')).sort();
			return {
				root,
				files: cargoRoot.files,
				launch: findRustAnalyzer(files, root),
				identity: JSON.stringify(selectionOf(cargoRoot)),
				configs: [...manifests, files.absolute(root, 'Cargo.lock'), ...cargoConfigs(files, root)],
				setup: scratch => setupFor(files, cargoRoot, scratch),
				createChecker: session => rustChecker(session, cargoRoot),
			};
		}),
};
