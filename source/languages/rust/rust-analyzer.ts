/**
 * rust-analyzer: runs `cargo check` on request, and is settled when that has exited.
 * Invariant: results come from cargo's own messages. The server pushes them too, but from a pool of threads, so its
 * pushes can come in any order, and after every sign that the check has ended.
 */
import {rm, stat, writeFile} from 'node:fs/promises';
import {basename, join} from 'node:path';
import {coveredCommands} from '../../checks/commands/flags.js';
import {ancestorsOf, isSearched, textAt} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import type {FolderRule} from '../../checks/inputs/types.js';
import {ServerFault} from '../../checks/lsp/faults.js';
import type {Checker, CheckerContext, ServerAdapter, ServerPlan} from '../../checks/servers/adapter.js';
import {hasErrors, resultReplacer} from '../../checks/toolkit/diagnostics.js';
import {affectTest} from '../../checks/toolkit/import-graph.js';
import {countWork} from '../../checks/toolkit/progress.js';
import {isWithin} from '../../system/paths.js';
import {type CargoRun, forgetOutdatedUnits, readCargoRun} from './cargo-run.js';
import {resultsOf} from './compiler-messages.js';
import {
	buildFolderOf,
	cargoConfigs,
	cargoRefusal,
	findRustAnalyzer,
	packageFlagsOf,
	setupFor,
} from './toolchain.js';
import {refuseUntrustedCrates} from './untrusted-crates.js';
import {type CargoRoot, cargoRoots} from './workspaces.js';

const isSource = (path: string) => isSearched(path) && basename(path) !== 'target';
const EVERY_FILE: FolderRule = {effect: 'recheck', enters: isSource, holds: isSource};
/** A module's file may be missing now, and the compiler's lists name only those that it found. */
const MODULE_NAMES: FolderRule = {...EVERY_FILE, holds: path => path.endsWith('.rs'), namesOnly: true};
const BLOCKED = 'cargo does not get as far as these while other code fails to compile';

/** These only narrow what is checked, or change how cargo goes about it. */
const HARMLESS_FLAGS = `workspace all package|p= exclude= all-targets lib bins bin= tests test= examples example= benches
	locked frozen offline quiet|q verbose|v color= message-format= jobs|j= keep-going target-dir= manifest-path=`;

interface Status {
	health: 'ok' | 'warning' | 'error';
	quiescent: boolean;
	message?: string;
}

function rustChecker(context: CheckerContext, files: ProjectFiles, {root, crates}: CargoRoot): Checker {
	const {connection, scratch, project, inputs} = context;
	const folder = join(project, root);
	const checks = countWork(connection, token => token.startsWith('rust-analyzer/flycheck'));
	const replaceResults = resultReplacer(context);
	const canAffectCrate = affectTest([crates]);
	const crateOf = (path: string) => ancestorsOf(join(project, path)).find(above => crates.has(above)) ?? '';
	/** The files that no crate read when everything last compiled. */
	let unlinked = new Set<string>();
	let latest: CargoRun | undefined;
	for (const crate of crates.keys()) if (!isWithin(project, crate)) inputs.folder(join(crate, 'src'), MODULE_NAMES);
	let status: Status | undefined;
	connection.on<Status>('experimental/serverStatus', sent => {
		status = sent;
	});

	async function runCargo(): Promise<CargoRun> {
		const messages = join(scratch, 'cargo-messages');
		const clock = join(scratch, 'cargo-start');
		await rm(messages, {force: true});
		// The start is taken from the file system's clock, which can lag behind ours.
		await writeFile(clock, 'now');
		const {mtimeMs: startedAt} = await stat(clock);
		const before = checks.ended;
		connection.notify('rust-analyzer/runFlycheck', {textDocument: null});
		await connection.until(() => checks.ended > before);
		const output = textAt(messages);
		if (!/\nexit \d+\n$/.test(output)) throw new ServerFault('crash', 'stopped cargo in the middle of a check');
		return readCargoRun(output, folder, buildFolderOf(folder), startedAt);
	}

	function stateInputs({units, missing, watchedByScripts}: CargoRun): void {
		inputs.optional([...units.flatMap(({read}) => read), ...missing, ...watchedByScripts], 'recheck');
		for (const path of watchedByScripts) inputs.folder(path, EVERY_FILE);
	}

	return {
		canAffect(changed, path) {
			if (!changed.endsWith('.rs')) return true;
			const file = join(project, changed);
			const other = join(project, path);
			const isShared = latest?.units.some(({read}) => read.includes(file) && read.includes(other));
			return isShared || canAffectCrate(crateOf(changed), crateOf(path));
		},
		async check(round) {
			await refuseUntrustedCrates(context.run, files, root);
			// The server is told of no change: cargo reads the disk, and a reload of the workspace would cancel a check.
			await connection.until(() => !!status?.quiescent);
			if (status?.health === 'error') throw cargoRefusal(status.message);
			latest = await runCargo();
			const wereOutdated = forgetOutdatedUnits(latest);
			if (wereOutdated) latest = await runCargo();
			stateInputs(latest);

			const {isCompiled, found} = latest;
			const results = resultsOf(found, folder, project);
			replaceResults(results);
			if (!isCompiled && !hasErrors(results)) throw cargoRefusal(textAt(join(scratch, 'cargo-output')));
			const read = new Set(latest.units.flatMap(unit => unit.read));
			const unread = round.files.filter(path => !read.has(join(project, path)));
			if (isCompiled) unlinked = new Set(unread);
			const blocked = unread.filter(path => !unlinked.has(path));
			const covered = new Set(round.files.filter(path => read.has(join(project, path)) || !unlinked.has(path)));
			return {kind: 'checked', covered, unchecked: blocked.length > 0 ? [{reason: BLOCKED, paths: blocked}] : []};
		},
	};
}

export const rustAnalyzer: ServerAdapter = {
	name: 'rust-analyzer',
	language: 'rust',
	languageIds: {'.rs': 'rust'},
	rootMarkers: ['Cargo.toml'],
	runsNoUntrustedCode: true,
	install: 'Run "rustup component add rust-analyzer rust-src".',
	whyLeftOut: 'in no crate: no "mod" names it',
	plan: (files, sources) =>
		cargoRoots(files, sources).map((cargoRoot): ServerPlan => {
			const {root, crates} = cargoRoot;
			const manifests = Array.from(crates.keys(), crate => join(crate, 'Cargo.toml')).sort();
			return {
				root,
				files: cargoRoot.files,
				launch: findRustAnalyzer(files, root),
				identity: JSON.stringify([packageFlagsOf(cargoRoot), files.untrusted]),
				configs: [...manifests, join(root, 'Cargo.lock'), ...cargoConfigs(files, root)],
				standsFor: coveredCommands(files, root, 'cargo check --workspace --all-targets', HARMLESS_FLAGS),
				setup: scratch => setupFor(files, cargoRoot, scratch),
				createChecker: context => rustChecker(context, files, cargoRoot),
			};
		}),
};
