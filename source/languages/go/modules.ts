/** Which Go module and workspace each folder belongs to, as the go command decides it. */
import {join, relative} from 'node:path';
import {isOutside} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {groupByRoot, markersUpward, nearestHolding} from '../../checks/files/roots.js';
import {memoized} from '../../system/collections.js';
import {parentOf} from '../../system/paths.js';

const USE = /^\s*use\s*(?:\(([^)]*)\)|(.*))/gm;
/** Paths that the go command skips. */
const SKIPPED = /(^|\/)([._]|(testdata|vendor)\/)/;

// With GOSUMDB=off, the go command would refuse a toolchain that is already in the module cache.
const OFFLINE = {GOPROXY: 'off', GONOPROXY: 'none', GONOSUMDB: '*'};

export interface GoRoot {
	root: string;
	files: string[];
	/** The modules' folders. */
	modules: string[];
	/** The go.work file; undefined for a module that stands alone. */
	workspace: string | undefined;
}

function usedBy(files: ProjectFiles, workspace: string): string[] {
	const text = files.text(workspace).replace(/(^|\s)\/\/.*/g, '');
	return [...text.matchAll(USE)]
		.flatMap(([, block, single]) => (block ?? single ?? '').split('\n'))
		.map(line => line.trim().replace(/^["`]|["`]$/g, ''))
		.filter(Boolean)
		.map(path => files.relative(files.absolute(workspace, '..', path)));
}

export function goRoots(files: ProjectFiles, all: string[]): GoRoot[] {
	const sources = all.filter(path => !SKIPPED.test(path));
	const workspaceFolderOf = nearestHolding(markersUpward(files, ['go.work']));
	const nearestWorkspace = (module: string): string | undefined => {
		const named = process.env.GOWORK;
		if (named && named !== 'auto') return named === 'off' ? undefined : files.relative(named);
		const folder = workspaceFolderOf(module);
		return folder === undefined ? undefined : join(folder, 'go.work');
	};
	const modulesOf = memoized((workspace: string) => usedBy(files, workspace));
	const roots = new Map<string, GoRoot>();
	for (const [module, paths] of groupByRoot(sources, nearestHolding(markersUpward(files, ['go.mod'])))) {
		const nearest = nearestWorkspace(module);
		const used = nearest ? modulesOf(nearest) : [];
		const workspace = used.includes(module) ? nearest : undefined;
		// A module that the go.work beside it leaves out keeps that folder as its root.
		const isTaken = workspace && files.exists(parentOf(workspace), 'go.mod') && !used.includes(parentOf(workspace));
		const root = workspace && !isTaken ? parentOf(workspace) : module;
		const known = roots.get(root) ?? {root, files: [], modules: workspace ? used : [module], workspace};
		roots.set(root, {...known, files: known.files.concat(paths)});
	}
	return [...roots.values()];
}

/** What `go list` is asked for in the root: the packages of these modules that lie in the project. */
export const packagePatterns = (files: ProjectFiles, {root, modules, files: own}: GoRoot): string[] => {
	const inUse = new Set(groupByRoot(own, nearestHolding(modules.map(module => join(module, 'go.mod')))).keys());
	const folders = [...inUse].map(module => files.absolute(isOutside(module) ? '' : module));
	return folders.map(folder => `./${join(relative(files.absolute(root), folder), '...')}`).sort();
};

export const goConfigs = ({root, modules, workspace}: GoRoot): string[] => [
	...modules.flatMap(module => ['go.mod', 'go.sum'].map(name => join(module, name))),
	...(workspace ? [workspace, `${workspace}.sum`] : []),
	join(root, 'vendor/modules.txt'),
];

export const goEnvironment = (files: ProjectFiles, {workspace}: GoRoot): Record<string, string> => ({
	...OFFLINE,
	GOWORK: workspace ? files.absolute(workspace) : 'off',
});
