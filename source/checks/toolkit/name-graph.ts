/**
 * Who may import whom, going by names alone, for languages whose server does not tell.
 * Invariant: there may be too many importers, but never too few.
 */
import {remembered} from '../../system/collections.js';
import {dependentsOf, type GraphNode, type ImportGraph} from './import-graph.js';

export interface Naming {
	/** The name by which others would import the file. Files that share a name count as one. */
	nameOf(path: string): string;
	importsOf(path: string): GraphNode;
}

export class NameGraph {
	readonly #read = new Map<string, GraphNode | undefined>();
	#byName: ImportGraph | undefined;
	readonly #reached = new Map<string, ReturnType<typeof dependentsOf>>();
	readonly #naming: Naming;

	constructor(naming: Naming) {
		this.#naming = naming;
	}

	/** The files' imports are read when next needed. */
	addOrRenew(paths: Iterable<string>): void {
		for (const path of paths) {
			this.#read.set(path, undefined);
			this.#byName = undefined;
			this.#reached.clear();
		}
	}

	has(path: string): boolean {
		return this.#read.has(path);
	}

	isImported(path: string): boolean {
		const name = this.#naming.nameOf(path);
		return [...this.#graph().values()].some(({imports}) => imports.includes(name));
	}

	canAffect(changed: string, path: string): boolean {
		const name = this.#naming.nameOf(changed);
		const reached = remembered(this.#reached, name, () => dependentsOf(this.#graph(), [name]));
		return reached === 'everything' || reached.has(this.#naming.nameOf(path));
	}

	/** As `canAffect` for any of the changed files, in one search. */
	affectedAmong(paths: readonly string[], changed: readonly string[]): string[] {
		const reached = dependentsOf(this.#graph(), changed.map(this.#naming.nameOf));
		return paths.filter(path => reached === 'everything' || reached.has(this.#naming.nameOf(path)));
	}

	#graph(): ImportGraph {
		if (this.#byName) return this.#byName;
		this.#byName = new Map();
		for (const [path, known] of this.#read) {
			const own = known ?? this.#naming.importsOf(path);
			this.#read.set(path, own);
			const node = remembered(this.#byName, this.#naming.nameOf(path), () => ({imports: []}));
			for (const imported of own.imports) node.imports.push(imported);
			node.isOpaque ||= own.isOpaque;
		}
		return this.#byName;
	}
}
