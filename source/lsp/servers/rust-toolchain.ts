/** Finds rust-analyzer, and sets cargo up to stay offline and out of the project. */
import {existsSync, readdirSync, statSync} from 'node:fs';
import {homedir} from 'node:os';
import {basename, dirname, join} from 'node:path';
import {stateDir, storeDir} from '../../base/places.js';
import type {Launch, Setup} from '../adapter.js';
import {PULL_CAPABILITIES} from '../checking/diagnostics.js';
import {EXTRA_GROUP_FILE} from '../client/server-process.js';
import {findLaunch, isProgram} from '../find-program.js';
import type {ProjectFiles} from '../project-files.js';

/**
 * rust-analyzer keeps quiet about a cargo that fails without a diagnostic, as when a build script panics, so cargo is
 * run by a script that notes its exit code. `$0` is the scratch folder.
 */
const CARGO_CHECK = `echo $$ >"$0/${EXTRA_GROUP_FILE}"
cargo check --workspace --all-targets --keep-going --message-format=json "$@" 2>"$0/cargo-output"
echo $? >"$0/cargo-exit"
: >"$0/${EXTRA_GROUP_FILE}"`;

export function setupFor(files: ProjectFiles, root: string, scratch: string): Setup {
	// Kept between runs, or each start would build every dependency again.
	const buildFolder = join(stateDir(), 'cargo', basename(storeDir(files.absolute(root))));
	const extraArgs = files.exists(root, 'Cargo.lock') ? ['--locked'] : [];
	const options = {
		checkOnSave: false,
		files: {watcher: 'client'},
		cachePriming: {enable: false},
		cargo: {extraArgs},
		check: {overrideCommand: ['/bin/sh', '-c', CARGO_CHECK, scratch, ...extraArgs]},
	};
	return {
		environment: {CARGO_NET_OFFLINE: 'true', CARGO_TARGET_DIR: buildFolder, RUSTUP_AUTO_INSTALL: '0'},
		capabilities: {...PULL_CAPABILITIES, experimental: {serverStatusNotification: true}},
		initializationOptions: options,
		settings: {'rust-analyzer': options},
	};
}

/** rustup puts a stand-in on PATH whether or not any toolchain has the server. */
export function findRustAnalyzer(files: ProjectFiles, root: string): Launch | undefined {
	const launch = findLaunch(files, root, 'rust-analyzer');
	const [program] = launch?.command ?? [];
	const inodeOf = (path: string) => statSync(path, {throwIfNoEntry: false})?.ino;
	if (!program || inodeOf(program) !== inodeOf(join(dirname(program), 'rustup'))) return launch;
	const toolchains = join(process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'), 'toolchains');
	const names = existsSync(toolchains) ? readdirSync(toolchains) : [];
	return names.some(name => isProgram(join(toolchains, name, 'bin/rust-analyzer'))) ? launch : undefined;
}
