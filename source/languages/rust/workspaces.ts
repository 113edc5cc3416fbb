/** Which Cargo workspace each crate belongs to, as cargo decides it. */
import {join, relative} from 'node:path';
import picomatch from 'picomatch';
import {stringsIn, tableAt, tablesIn, tomlTable} from '../../checks/files/config-text.js';
import {isOutside} from '../../checks/files/disk.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {groupByRoot, markersUpward, nearestHolding} from '../../checks/files/roots.js';
import type {ImportGraph} from '../../checks/toolkit/import-graph.js';
import {groupBy, memoized} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import {reachable} from '../../system/reachable.js';

const DEPENDENCY_LISTS = ['dependencies', 'dev-dependencies', 'build-dependencies'];

export interface CargoRoot {
	root: string;
	files: string[];
	/** The names of the packages that hold the files. */
	packages: string[];
	/** By absolute folder, those packages and all that they reach by `path`. */
	crates: ImportGraph;
}

export function cargoRoots(files: ProjectFiles, all: string[]): CargoRoot[] {
	const sources = all.filter(path => !/(^|\/)target\//.test(path));
	const manifestOf = memoized((folder: string) => tomlTable(files.text(folder, 'Cargo.toml')));
	const folderAt = (folder: string, path: string) => files.relative(files.absolute(folder, path));

	function dependenciesOf(crate: string, root: string): string[] {
		const manifest = manifestOf(crate);
		const holders = [manifest, ...tablesIn(Object.values(tableAt(manifest, 'target') ?? {}))];
		const patches = tablesIn(Object.values(tableAt(manifest, 'patch') ?? {}));
		const lists = [...holders.flatMap(holder => tablesIn(DEPENDENCY_LISTS.map(list => holder[list]))), ...patches];
		return lists.flatMap(list =>
			Object.keys(list).flatMap(name => {
				const isInherited = tableAt(list, name)?.workspace === true;
				const entry = isInherited
					? tableAt(manifestOf(root), 'workspace', 'dependencies', name)
					: tableAt(list, name);
				return stringsIn(entry?.path).map(path => folderAt(isInherited ? root : crate, path));
			}),
		);
	}

	const reachedFrom = (crates: string[], root: string) =>
		reachable([root, ...crates], crate => dependenciesOf(crate, root));

	const markers = markersUpward(files, ['Cargo.toml']);
	const byCrate = groupByRoot(sources, nearestHolding(markers));

	function isMember(crate: string, root: string): boolean {
		const workspace = tableAt(manifestOf(root), 'workspace');
		const below = (folder: string) => relative(files.absolute(root), files.absolute(folder));
		const listOf = (key: string) => stringsIn(workspace?.[key]).map(path => join(path, '.'));
		const isListed = (folder: string) =>
			folder === root || listOf('members').some(glob => picomatch.isMatch(below(folder), glob));
		if (crate === root || listOf('members').includes(below(crate))) return true;
		if (listOf('exclude').some(path => isWithin(path, below(crate)))) return false;
		// From inside the folder, the members that lead to this crate may be out of sight.
		if (isListed(crate) || isOutside(root)) return true;
		return reachedFrom([...byCrate.keys()].filter(isListed), root).has(crate);
	}

	function rootOf(crate: string): string {
		const named = stringsIn(tableAt(manifestOf(crate), 'package')?.workspace)[0];
		if (named) return folderAt(crate, named);
		const root = files.foldersToTop(crate).find(folder => manifestOf(folder).workspace);
		return root !== undefined && isMember(crate, root) ? root : crate;
	}

	const nodeOf = (crate: string, root: string) => ({
		imports: dependenciesOf(crate, root).map(each => files.absolute(each)),
	});
	return Array.from(groupBy(byCrate.keys(), rootOf), ([root, crates]) => ({
		root,
		files: crates.flatMap(crate => byCrate.get(crate) ?? []),
		packages: crates.flatMap(crate => stringsIn(tableAt(manifestOf(crate), 'package')?.name)).sort(),
		crates: new Map(Array.from(reachedFrom(crates, root), crate => [files.absolute(crate), nodeOf(crate, root)])),
	}));
}
