/** Decides which changes one server hears of, across its processes. Paths are relative to the project. */
import {isAbsolute, relative, resolve} from 'node:path';
import type {FileChange} from '../watch/types.js';
import type {ServerAdapter, ServerPlan} from './adapter.js';
import {statsAt} from './disk.js';
import {InputSet} from './inputs/input-set.js';
import type {InputChange} from './inputs/types.js';
import {marksRoot, serves} from './plans.js';

export class ServerInputs {
	set: InputSet;
	/** Kept apart, since a new process may no longer name what changed under the old one. */
	readonly #everChanged = new Set<string>();
	readonly #adapter: ServerAdapter;
	readonly #project: string;
	readonly #isListed: (path: string) => boolean;

	constructor(adapter: ServerAdapter, project: string, isListed: (path: string) => boolean) {
		this.#adapter = adapter;
		this.#project = project;
		this.#isListed = isListed;
		this.set = this.#newSet();
	}

	/** Call just before a process starts, or fails to. */
	renew({root, launch, files, configs = []}: ServerPlan): void {
		this.set = this.#newSet(this.set);
		this.set.lookups([this.#project, resolve(this.#project, root)], 'restart');
		this.set.optional(launch?.command.slice(0, 1).filter(isAbsolute) ?? [], 'restart');
		this.set.optional(configs, 'restart');
		this.#followLinks(files);
	}

	/** Those of the watcher's changes that concern the server, with the changes found among its other inputs. */
	take(watched: readonly FileChange[]): {changes: FileChange[]; beyondSources: InputChange[]} {
		const own = watched.filter(({path}) => this.#adapter.hasUnknownInputs || serves(this.#adapter, path));
		const ownPaths = new Set(own.map(({path}) => path));
		this.#followLinks([...ownPaths].filter(path => serves(this.#adapter, path)));
		this.set.lookAt(watched.map(({path}) => resolve(this.#project, path)));
		const found = this.set.takeChanges();
		for (const {path} of found) if (!ownPaths.has(path)) this.#everChanged.add(path);
		return {
			changes: [...own, ...found.filter(({path}) => !ownPaths.has(path)).map(({path, kind}) => ({path, kind}))],
			beyondSources: found.filter(({path, effect}) => effect === 'restart' || !ownPaths.has(path)),
		};
	}

	/** The names under which the server knows the file, if it concerns it at all. */
	namesOf(path: string): string[] {
		const aliases = this.set.aliasesOf(resolve(this.#project, path)).map(alias => relative(this.#project, alias));
		return [path, ...aliases].filter(name => this.#concerns(name));
	}

	#concerns(path: string): boolean {
		const adapter = this.#adapter;
		if (adapter.hasUnknownInputs || serves(adapter, path) || marksRoot(adapter, path)) return true;
		return this.#everChanged.has(path) || this.set.has(resolve(this.#project, path));
	}

	/** The project's watcher sees only the link, and not the file that the server reads through it. */
	#followLinks(paths: readonly string[]): void {
		const links = paths
			.map(path => resolve(this.#project, path))
			.filter(file => statsAt(file, false)?.isSymbolicLink());
		this.set.optional(links, 'recheck');
	}

	#newSet(earlier?: InputSet): InputSet {
		const [project, adapter] = [this.#project, this.#adapter];
		const isWatchedElsewhere = (absolute: string) =>
			serves(adapter, absolute) && this.#isListed(relative(project, absolute));
		return new InputSet({project, since: Date.now(), isWatchedElsewhere}, earlier);
	}
}
