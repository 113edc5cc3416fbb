/** Where pyright and ty run: where the project calls for them, and one as a stand-in where it has no type checker. */
import {join, relative} from 'node:path';
import picomatch from 'picomatch';
import {stringsIn} from '../../checks/files/config-text.js';
import {findLaunch} from '../../checks/files/find-program.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {groupByRoot, markersUpward, nearestHolding} from '../../checks/files/roots.js';
import type {Launch} from '../../checks/servers/adapter.js';
import {groupBy, memoized} from '../../system/collections.js';
import {parentOf} from '../../system/paths.js';
import {otherCheckers} from '../other-checkers.js';
import {pythonFor} from './environment.js';
import {plainRun, runsOf, type ToolRun, takes, toolSection} from './runs.js';
import {TOOLS} from './tools.js';

const SERVERS = {pyright: ['pyright-langserver', '--stdio'], ty: ['ty', 'server']} as const;
type Server = keyof typeof SERVERS;
const TYPE_CHECKERS = ['pyright', 'ty', 'mypy'] as const;

export interface TypeCheckerRoot {
	root: string;
	sources: string[];
	runs: ToolRun[];
	launch: Launch | undefined;
	python: string | undefined;
	/** The project has checks of its own and this is none of them, so what it finds is only a warning. */
	isAdvisory: boolean;
	/** No script uses its config, though one in or above its folder checks types. */
	isSide?: boolean;
}

/** The folders that any Python checker of the project's runs in. */
export function checkedFolders(files: ProjectFiles): string[] {
	const builtIn = [...TYPE_CHECKERS, 'ruff' as const].flatMap(name => runsOf(files, name));
	const others = otherCheckers(files, [], []).filter(({extensions}) => extensions.includes('.py'));
	return [...builtIn.map(({root}) => root), ...others.map(({folder}) => folder)];
}

/** The members of a uv workspace share its environment. */
function workspaceOf(files: ProjectFiles, member: string, projects: ReadonlySet<string>): string | undefined {
	return files.foldersToTop(member).find(above => {
		const workspace = projects.has(above) ? toolSection(files, above, 'uv', 'workspace') : undefined;
		const below = relative(files.absolute(above), files.absolute(member));
		const isAmong = (key: string) =>
			stringsIn(workspace?.[key]).some(glob => glob !== '' && picomatch.isMatch(below, join(glob, '.')));
		return isAmong('members') && !isAmong('exclude');
	});
}

function projectRoots(files: ProjectFiles, sources: string[]): Map<string, string[]> {
	const markers = markersUpward(files, ['pyproject.toml', ...TOOLS.pyright.configs, ...TOOLS.ty.configs]);
	const projectOf = nearestHolding(markers);
	const projects = new Set(markers.map(parentOf));
	const rootOfProject = memoized((project: string) => workspaceOf(files, project, projects) ?? project);
	return groupByRoot(sources, folder => {
		const project = projectOf(folder);
		return project === undefined ? '' : rootOfProject(project);
	});
}

function launchOf(files: ProjectFiles, name: Server, folder: string): Launch | undefined {
	const [program, word] = SERVERS[name];
	return findLaunch(files, folder, program, word);
}

/** A script's run has every file below its paths. A plain one leaves out those that a nearer config has. */
function sourcesOf(files: ProjectFiles, own: ToolRun[], all: ToolRun[], sources: string[]): string[] {
	const nearestRoot = nearestHolding(all.map(({root}) => join(root, 'config')));
	const isTaken = (run: ToolRun, path: string) =>
		run.isPlain ? nearestRoot(parentOf(path)) === run.root : takes(files, run, path);
	return sources.filter(path => own.some(run => isTaken(run, path)));
}

function ownRoots(name: Server, files: ProjectFiles, sources: string[], typeChecks: ToolRun[]): TypeCheckerRoot[] {
	const all = runsOf(files, name);
	const called = typeChecks.filter(({isPlain}) => !isPlain);
	return Array.from(
		groupBy(all, ({root}) => root),
		([root, runs]) => {
			const home = runs[0]?.home ?? root;
			const found = {launch: launchOf(files, name, home), python: pythonFor(files, home)};
			const isSide = runs.every(({isPlain}) => isPlain) && called.some(run => files.holds(run.root, root));
			return {root, runs, sources: sourcesOf(files, runs, all, sources), ...found, isAdvisory: false, isSide};
		},
	);
}

/** The project's own copy comes before one on PATH, and pyright before ty. */
function standInFor(files: ProjectFiles, root: string, disabled: readonly string[]) {
	const candidates = (['pyright', 'ty'] as const)
		.filter(name => !disabled.includes(name))
		.map(name => ({name, launch: launchOf(files, name, root)}));
	return (
		candidates.find(({launch}) => launch?.origin === 'project') ??
		candidates.find(({launch}) => launch) ??
		candidates[0]
	);
}

/** `rest` are the files that none of the project's type checkers has. */
function standInRoots(name: Server, files: ProjectFiles, rest: string[], disabled: readonly string[]) {
	const checked = rest.length > 0 ? checkedFolders(files) : [];
	const roots: TypeCheckerRoot[] = [];
	for (const [root, sources] of projectRoots(files, rest)) {
		const standIn = standInFor(files, root, disabled);
		if (standIn?.name !== name) continue;
		const {launch} = standIn;
		const hasOwnChecks = checked.some(folder => files.holds(folder, root));
		const isAdvisory = hasOwnChecks && launch?.origin === 'path';
		roots.push({root, sources, runs: [plainRun(name, root)], launch, python: pythonFor(files, root), isAdvisory});
	}
	return roots;
}

export function rootsChoosing(name: Server, files: ProjectFiles, all: string[], disabled: readonly string[]) {
	const typeChecks = TYPE_CHECKERS.filter(each => !disabled.includes(each)).flatMap(each => runsOf(files, each));
	const rest = all.filter(path => !typeChecks.some(({root}) => files.holds(root, path)));
	const roots = [...ownRoots(name, files, all, typeChecks), ...standInRoots(name, files, rest, disabled)];
	return roots.filter(({sources}) => sources.length > 0);
}
