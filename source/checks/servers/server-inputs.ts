/** Decides which changes one server hears of, across its processes. Paths are relative to the project. */
import {isAbsolute, relative, resolve} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import {linkStatOf} from '../files/disk.js';
import {InputSet} from '../inputs/input-set.js';
import type {InputChange} from '../inputs/types.js';
import type {ServerAdapter, ServerPlan} from './adapter.js';
import {marksRoot, serves} from './plans.js';

export function serverInputs(adapter: ServerAdapter, project: string, isListed: (path: string) => boolean) {
	const absolute = (path: string) => resolve(project, path);
	const isWatchedElsewhere = (file: string) => serves(adapter, file) && isListed(relative(project, file));
	const isOwn = (path: string) => adapter.hasUnknownInputs || serves(adapter, path);
	const newSet = (since: number, earlier?: InputSet) => new InputSet({project, since, isWatchedElsewhere}, earlier);
	/** Inputs that have changed. Kept outside the set, since a new process may no longer name what changed under the old one. */
	const everChanged = new Set<string>();
	// Until a process starts, it can only get stored inputs, which are looked at before they are relied on.
	let set = newSet(Number.POSITIVE_INFINITY);

	/** The project's watcher sees only the link, and not the file that the server reads through it. */
	function followLinks(paths: readonly string[]): void {
		const links = paths.map(absolute).filter(file => linkStatOf(file)?.isSymbolicLink());
		set.optional(links, 'recheck');
	}

	return {
		get set() {
			return set;
		},
		/** Call just before a process starts, or fails to. */
		renew({root, launch, files, configs = []}: ServerPlan): void {
			set = newSet(Date.now(), set);
			set.lookups([project, absolute(root)], 'restart');
			set.optional(launch?.command.slice(0, 1).filter(isAbsolute) ?? [], 'restart');
			set.optional(configs.map(absolute), 'restart');
			followLinks(files);
		},
		addSources: (paths: readonly string[]) => set.optional(paths.map(absolute), 'recheck'),
		/** Gives the watcher's changes that concern the server, and the changes found among its other inputs. */
		take(watched: readonly FileChange[]): {changes: FileChange[]; beyondSources: InputChange[]} {
			const own = watched.filter(({path}) => isOwn(path));
			const ownPaths = new Set(own.map(({path}) => path));
			followLinks([...ownPaths].filter(path => serves(adapter, path)));
			set.lookAt(watched.map(({path}) => absolute(path)));
			const found = set.takeChanges();
			const others = found.filter(({path}) => !ownPaths.has(path));
			for (const {path} of others) everChanged.add(path);
			return {
				changes: [...own, ...others.map(({path, kind}) => ({path, kind}))],
				beyondSources: found.filter(({path, effect}) => effect === 'restart' || !ownPaths.has(path)),
			};
		},
		/** The names under which the server knows the file, if it concerns it at all. */
		namesOf: (path: string): string[] =>
			[path, ...set.aliasesOf(absolute(path)).map(alias => relative(project, alias))].filter(
				name => isOwn(name) || marksRoot(adapter, name) || everChanged.has(name) || set.has(absolute(name)),
			),
	};
}
