/** Who imports whom in one program. Invariant: where the graph cannot tell, everything depends on everything. */

import QuickLRU from 'quick-lru';
import {addTo, memoized} from '../../system/collections.js';
import {reachable} from '../../system/reachable.js';

export interface GraphNode {
	imports: string[];
	/** Any file can depend on this one without importing it. */
	isGlobal?: boolean;
	/** This file imports something that is not in the graph and could lead anywhere in it. */
	isOpaque?: boolean;
}

export type ImportGraph = Map<string, GraphNode>;

/** A copy with nothing but the graph in it, for sending to another thread. */
export function plainGraph(graph: ImportGraph, rename = (file: string) => file): ImportGraph {
	const copyOf = ({imports, isGlobal, isOpaque}: GraphNode) => ({imports: imports.map(rename), isGlobal, isOpaque});
	return new Map(Array.from(graph, ([file, node]) => [rename(file), copyOf(node)]));
}

/** The changed files and all that import them, however indirectly. */
export function dependentsOf(graph: ImportGraph, changed: readonly string[]): Set<string> | 'everything' {
	if (changed.length === 0) return new Set();
	const importers = new Map<string, string[]>();
	for (const [file, {imports}] of graph) for (const imported of imports) addTo(importers, imported, file);
	const opaque = [...graph.keys()].filter(file => graph.get(file)?.isOpaque);
	const reached = reachable([...changed, ...opaque], file => importers.get(file) ?? []);
	return [...reached].some(file => graph.get(file)?.isGlobal) ? 'everything' : reached;
}

/** Answers `canAffect` for the programs of one server, remembering the latest searches. */
export function affectTest(graphs: readonly ImportGraph[]): (changed: string, path: string) => boolean {
	const holding = (file: string) => graphs.filter(graph => graph.has(file));
	const search = (changed: string) => holding(changed).map(graph => dependentsOf(graph, [changed]));
	const reachedBy = memoized(search, new QuickLRU({maxSize: 50}));
	return (changed, path) => {
		// A config file, or a file that has been deleted.
		if (holding(changed).length === 0 || holding(path).length === 0) return true;
		return reachedBy(changed).some(each => each === 'everything' || each.has(path));
	};
}
