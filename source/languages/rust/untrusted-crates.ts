/** Asks cargo whether a check would build a crate from an untrusted folder. These two commands build nothing. */
import type {ProjectFiles} from '../../checks/files/project-files.js';
import type {ServerFault} from '../../checks/lsp/faults.js';
import type {ToolRunner} from '../../checks/lsp/run-tool.js';
import {untrustedRefusal} from '../../checks/servers/untrusted.js';
import {asList, parseFields} from '../../system/fields.js';
import {cargoRefusal, lockFlagsOf} from './toolchain.js';

interface Member {
	targets: {src_path: string}[];
	dependencies: {path?: string}[];
}

/** As in `name v1.0.0 (/folder)`. A crate that has been listed before ends in `(*)`. */
const LOCAL_CRATE = /(?<= \()\/.*?(?=\)( \(\*\))?$)/gm;

/** Throws a refusal if so. Cargo cannot leave out a crate that others need, nor one that its lock file lacks. */
export async function refuseUntrustedCrates(run: ToolRunner, files: ProjectFiles, root: string): Promise<void> {
	if (files.untrusted.length === 0) return;
	function refuseAmong(paths: readonly string[]): void {
		for (const path of paths) {
			const folder = files.untrustedFolderOf(path);
			if (folder) throw untrustedRefusal(folder, path);
		}
	}
	/** Cargo itself refuses a member that has no manifest, or that is a workspace of its own. */
	function refusal(stderr: string): ServerFault {
		const named = files.untrusted.find(folder => stderr.includes(files.absolute(folder)));
		return named ? untrustedRefusal(named, files.absolute(named)) : cargoRefusal(stderr);
	}

	// The members come first, since a new one outdates the lock file, and the second command then fails.
	const metadata = await run(['cargo', 'metadata', '--no-deps', '--format-version=1'], {refusal});
	for (const {targets, dependencies} of asList(parseFields(metadata)?.packages) as Member[]) {
		refuseAmong(targets.map(({src_path}) => src_path));
		refuseAmong(dependencies.map(({path}) => path).filter(path => path !== undefined));
	}
	const tree = await run(
		['cargo', 'tree', '--workspace', '--prefix=none', '--color=never', ...lockFlagsOf(files, root)],
		{refusal},
	);
	refuseAmong(tree.match(LOCAL_CRATE) ?? []);
}
