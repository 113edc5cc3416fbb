/** Finds rust-analyzer, and sets cargo up to stay offline and out of the project. */
import {homedir} from 'node:os';
import {dirname, join} from 'node:path';
import {isOutside} from '../../checks/files/disk.js';
import {findLaunch} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {placesUpward} from '../../checks/files/roots.js';
import {ServerFault} from '../../checks/lsp/faults.js';
import {EXTRA_GROUP_FILE} from '../../checks/lsp/server-process.js';
import type {Launch, Setup} from '../../checks/servers/adapter.js';
import {buildDirFor, storeDir} from '../../project/places.js';
import {statOf} from '../../system/stats.js';
import type {CargoRoot} from './workspaces.js';

/**
 * rust-analyzer runs cargo through this script, which keeps cargo's messages and ends them with its exit code.
 * `$0` is the scratch folder.
 */
const CARGO_CHECK = `echo $$ >"$0/${EXTRA_GROUP_FILE}"
{
	cargo check --all-targets --keep-going --message-format=json "$@" 2>"$0/cargo-output"
	printf '\\nexit %s\\n' $?
} | tee "$0/cargo-messages"
: >"$0/${EXTRA_GROUP_FILE}"`;

/** Kept between runs, or each start would build every dependency again. */
export const buildFolderOf = (absoluteRoot: string): string => buildDirFor(storeDir(absoluteRoot));

/** The files that say how cargo runs, besides the manifests. */
export const cargoConfigs = (files: ProjectFiles, root: string): string[] => [
	...placesUpward(files, root, ['.cargo/config.toml', '.cargo/config', 'rust-toolchain.toml', 'rust-toolchain']),
	join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'config.toml'),
];

/** From inside a workspace, only the packages in the project are checked, as by `cargo check` there. */
export const packageFlagsOf = ({root, packages}: CargoRoot): string[] =>
	isOutside(root) ? packages.map(name => `--package=${name}`) : ['--workspace'];

/** An existing lock file is never changed. */
export const lockFlagsOf = (files: ProjectFiles, root: string): string[] =>
	files.exists(root, 'Cargo.lock') ? ['--locked'] : [];

export const cargoRefusal = (output?: string) =>
	new ServerFault('refusal', 'cannot run "cargo check" on this project', output);

export function setupFor(files: ProjectFiles, cargoRoot: CargoRoot, scratch: string): Setup {
	const buildFolder = buildFolderOf(files.absolute(cargoRoot.root));
	const extraArgs = lockFlagsOf(files, cargoRoot.root);
	const options = {
		checkOnSave: false,
		files: {watcher: 'client'},
		cachePriming: {enable: false},
		// rust-analyzer's own analysis is not used, so it need not build anything for that.
		cargo: {extraArgs, buildScripts: {enable: false}},
		procMacro: {enable: false},
		check: {overrideCommand: ['/bin/sh', '-c', CARGO_CHECK, scratch, ...packageFlagsOf(cargoRoot), ...extraArgs]},
	};
	return {
		environment: {
			CARGO_NET_OFFLINE: 'true',
			CARGO_TARGET_DIR: buildFolder,
			CARGO_BUILD_BUILD_DIR: buildFolder,
			RUSTUP_AUTO_INSTALL: '0',
		},
		capabilities: {experimental: {serverStatusNotification: true}},
		initializationOptions: options,
		settings: {'rust-analyzer': options},
	};
}

/** rustup puts a stand-in on PATH whether or not any toolchain has the server. */
export function findRustAnalyzer(files: ProjectFiles, root: string): Launch | undefined {
	const launch = findLaunch(files, root, 'rust-analyzer');
	const [program] = launch?.command ?? [];
	const inodeOf = (path: string) => statOf(path)?.ino;
	const isStandIn = program && inodeOf(program) === inodeOf(join(dirname(program), 'rustup'));
	if (!isStandIn) return launch;
	const toolchains = join(process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'), 'toolchains');
	const hasServer = (toolchain: string) => files.isProgram(toolchains, toolchain, 'bin/rust-analyzer');
	return files.namesIn(toolchains).some(hasServer) ? launch : undefined;
}
