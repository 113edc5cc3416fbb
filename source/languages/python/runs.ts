/** The runs of a Python checker that a project calls for: those of its scripts, and a plain one for each other config. */

import {homedir} from 'node:os';
import {basename} from 'node:path';
import {type Flags, plainCall, readFlags} from '../../checks/commands/flags.js';
import {projectCalls} from '../../checks/commands/project-calls.js';
import type {OwnCommand, ScriptCall} from '../../checks/commands/types.js';
import {iniSections, stringsIn, tableAt, tomlTable} from '../../checks/files/config-text.js';
import {foldersUp, isOutside} from '../../checks/files/disk.js';
import {searchFolders} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {markersUpward, nearestHolding} from '../../checks/files/roots.js';
import {memoized} from '../../system/collections.js';
import type {Fields} from '../../system/fields.js';
import {parentOf} from '../../system/paths.js';
import {TOOLS, type ToolName} from './tools.js';

/** Paths are relative to the project. */
export interface ToolRun {
	call: ScriptCall;
	flags: Flags;
	isPlain: boolean;
	/** The project neither configures nor calls the tool. */
	isStandIn?: boolean;
	/** Those of the call's paths that exist. With none, the tool picks its files. */
	paths: string[];
	/** The folder of the config that the run goes by, or else the one that it runs in. */
	root: string;
	/** The folder of the Python project that it checks, whose environment it gets. */
	home: string;
}

export const toolSection = (files: ProjectFiles, folder: string, ...keys: string[]): Fields | undefined =>
	tableAt(tomlTable(files.text(folder, 'pyproject.toml')), 'tool', ...keys);

/** pre-commit can name thousands of files. */
const scopeOf = memoized(({paths, root}: ToolRun) => {
	const all = paths.length > 0 ? paths : [root];
	return {inside: new Set(all), outside: all.filter(isOutside)};
}, new WeakMap());

export function takes(files: ProjectFiles, run: ToolRun, path: string): boolean {
	const {inside, outside} = scopeOf(run);
	return foldersUp(path).some(above => inside.has(above)) || outside.some(folder => files.holds(folder, path));
}

export const alsoUnfollowed = (command: OwnCommand, flags: string[]): OwnCommand => ({
	...command,
	unfollowed: [...command.unfollowed, ...flags],
});

function configsOf(files: ProjectFiles, name: ToolName): string[] {
	// mypy looks no further than the top of the repository, and a config at home is the user's and not the project's.
	const inReach = searchFolders(files, '').filter(folder => folder !== homedir());
	const isInReach = (path: string) =>
		name !== 'mypy' || !isOutside(path) || inReach.includes(files.absolute(path, '..'));
	const candidates = markersUpward(files, [...TOOLS[name].configs, 'pyproject.toml', 'setup.cfg']);
	return candidates.filter(isInReach).filter(path => {
		if (basename(path) === 'pyproject.toml') return toolSection(files, parentOf(path), name);
		return basename(path) !== 'setup.cfg' || iniSections(files.text(path)).has(name);
	});
}

export function plainRun(name: ToolName, folder: string): ToolRun {
	const {flags, subcommand} = TOOLS[name];
	const call = plainCall(name, folder, ...stringsIn(subcommand));
	const read = {...readFlags(call, flags), positionals: []};
	return {call, flags: read, isPlain: true, paths: [], root: folder, home: folder};
}

function namedConfigFolder(
	files: ProjectFiles,
	name: ToolName,
	call: ScriptCall,
	flags: Flags,
): string | undefined {
	const [named] = TOOLS[name].configFlags.flatMap(flags.all);
	if (named === undefined) return undefined;
	const path = files.relative(files.absolute(call.folder, named));
	return /\.(json|toml|ini|cfg)$/.test(path) ? parentOf(path) : path;
}

function findRuns(files: ProjectFiles, name: ToolName): ToolRun[] {
	const tool = TOOLS[name];
	const configs = configsOf(files, name);
	const configuredOf = nearestHolding(configs);
	const projects = files.named(['pyproject.toml', 'setup.cfg']).map(parentOf);
	const unused = new Set(configs.map(parentOf));
	const runs: ToolRun[] = [];

	for (const call of projectCalls(files, name)) {
		if (call.args.some(word => tool.otherJob?.test(word))) continue;
		const read = readFlags(call, tool.flags);
		if (tool.subcommand && read.positionals[0] !== tool.subcommand) continue;
		const flags = {...read, positionals: read.positionals.slice(tool.subcommand ? 1 : 0)};
		const given = flags.positionals.map(path => files.relative(files.absolute(call.folder, path)));
		const paths = given.filter(path => files.exists(path));
		// A script whose paths are all gone checks nothing. After an unknown flag, they may have been its values.
		if (given.length > 0 && paths.length === 0 && flags.command.unfollowed.length === 0) continue;

		const named = namedConfigFolder(files, name, call, flags);
		const root = (flags.has('project') ? named : configuredOf(call.folder)) ?? call.folder;
		const holdsAll = (project: string) => paths.length > 0 && paths.every(path => files.holds(project, path));
		const nested = projects.filter(project => files.holds(root, project) && holdsAll(project));
		runs.push({call, flags, isPlain: false, paths, root, home: nested.sort().at(-1) ?? root});

		const reached = [root, named, ...paths.map(configuredOf)];
		for (const folder of unused) {
			if (reached.includes(folder) || paths.some(path => files.holds(path, folder))) unused.delete(folder);
		}
	}
	return [...runs, ...Array.from(unused, folder => plainRun(name, folder))];
}

const runsByTool = memoized(
	(files: ProjectFiles) => memoized((name: ToolName) => findRuns(files, name)),
	new WeakMap(),
);

export const runsOf = (files: ProjectFiles, name: ToolName): ToolRun[] => runsByTool(files)(name);
