/** Who imports whom in one program. Invariant: where the graph cannot tell, everything depends on everything. */

export interface GraphNode {
	imports: string[];
	/** Every file can depend on it without importing it. */
	isGlobal: boolean;
	/** It imports something that is not in the graph and could lead anywhere in it. */
	isOpaque?: boolean;
}

export type ImportGraph = Map<string, GraphNode>;

/** A copy with nothing but the graph in it, for sending to another thread. */
export const plainGraph = (graph: ImportGraph, rename = (file: string) => file): ImportGraph =>
	new Map(
		Array.from(graph, ([file, {imports, isGlobal, isOpaque}]) => [
			rename(file),
			{imports: imports.map(rename), isGlobal, isOpaque},
		]),
	);

/** The changed files and all that import them, however indirectly. */
export function dependentsOf(graph: ImportGraph, changed: readonly string[]): Set<string> | 'everything' {
	if (changed.length === 0) return new Set();
	const importers = new Map<string, string[]>();
	const reached = new Set(changed);
	for (const [file, {imports, isOpaque}] of graph) {
		if (isOpaque) reached.add(file);
		for (const imported of imports) if (!importers.get(imported)?.push(file)) importers.set(imported, [file]);
	}
	for (const file of reached) {
		if (graph.get(file)?.isGlobal) return 'everything';
		for (const importer of importers.get(file) ?? []) reached.add(importer);
	}
	return reached;
}

/** Answers `canAffect` for the programs of one server, remembering the latest searches. */
export function affectTest(graphs: readonly ImportGraph[]): (changed: string, path: string) => boolean {
	const searched = new Map<string, ReturnType<typeof dependentsOf>[]>();
	return (changed, path) => {
		const holding = graphs.filter(graph => graph.has(changed));
		// A config file, or a file that has been deleted.
		if (holding.length === 0 || !graphs.some(graph => graph.has(path))) return true;
		if (searched.size > 100) searched.clear();
		const reached = searched.get(changed) ?? holding.map(graph => dependentsOf(graph, [changed]));
		searched.set(changed, reached);
		return reached.some(each => each === 'everything' || each.has(path));
	};
}
