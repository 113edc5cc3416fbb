/** Which of a linter's calls share a process, and where that runs. */
import type {ScriptCall} from '../../checks/commands/types.js';
import {tableAt} from '../../checks/files/config-text.js';
import {isOutside} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {nearestHolding} from '../../checks/files/roots.js';
import {isWithin, nameOf, parentOf} from '../../system/paths.js';
import {manifestIn} from './packages.js';

export interface LintRoot {
	root: string;
	files: string[];
	/** None where no script calls the linter, which is then run with no arguments. */
	calls: ScriptCall[];
	/** Absolute paths of the roots below this one. */
	nestedRoots: string[];
}

const fixes = ({args}: ScriptCall): boolean => args.some(word => /^--fix(?!-type)/.test(word));

/** A call that fixes says what is checked only where no other does. */
const checksAmong = (calls: readonly ScriptCall[]): ScriptCall[] =>
	calls.filter(call => !fixes(call) || calls.every(other => fixes(other) || other.folder !== call.folder));

/** A config below another is left to the outer process, unless its package calls the linter itself. */
export function lintRoots(
	files: ProjectFiles,
	sources: string[],
	configs: string[],
	allCalls: ScriptCall[],
): LintRoot[] {
	const calls = checksAmong(allCalls);
	const nearest = nearestHolding(configs);
	// What Nx infers is alike for all its projects, which may be hundreds.
	const callsItself = (folder: string) =>
		calls.some(call => call.folder === folder && nameOf(call.file) !== 'nx.json') &&
		files.exists(folder, 'package.json');
	function isRoot(config: string): boolean {
		const folder = parentOf(config);
		if (folder === '' || isOutside(folder)) return folder === nearest('');
		const outer = nearest(parentOf(folder));
		return outer === undefined || isOutside(outer) || callsItself(folder);
	}
	const outermost = configs.filter(isRoot);
	const nearestRoot = nearestHolding(outermost);
	const rootOf = ({folder}: ScriptCall) => nearestRoot(folder) ?? folder;
	function hasOwnCommands(root: string): boolean {
		// As with `turbo lint`, which leaves the root's own files alone.
		const leavesItToPackages = !!tableAt(manifestIn(files, root), 'scripts')?.lint;
		const isIts = (call: ScriptCall) => rootOf(call) === root || files.holds(call.folder, root);
		return calls.some(call => isIts(call) || (leavesItToPackages && files.holds(root, call.folder)));
	}
	const plain = outermost.map(parentOf).filter(root => !hasOwnCommands(root));
	const roots = [...new Set([...calls.map(rootOf), ...plain])];
	const planned = roots.map(root => ({
		root,
		files: sources.filter(path => isWithin(isOutside(root) ? '' : root, path)),
		calls: calls.filter(call => rootOf(call) === root),
		nestedRoots: roots
			.filter(other => other !== root && files.holds(root, other))
			.map(other => files.absolute(other))
			.sort(),
	}));
	return planned.filter(each => each.files.length > 0);
}
