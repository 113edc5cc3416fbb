/** Nx's rules read a graph of the workspace that only `nx` writes, and pass in silence without it. Paths are absolute. */
import {basename, dirname, join} from 'node:path';
import {ancestorsOf, modifiedAt} from '../../checks/files/disk.js';
import type {DiskTrace} from '../../checks/host/disk-trace.js';
import {runnerIn} from '../typescript/missing/package-manager.js';

const SHAPES_GRAPH = ['project.json', 'package.json', 'nx.json', 'tsconfig.base.json'];

export const readsNxGraph = (rule: string): boolean =>
	/^@(nx|nrwl)\/(nx\/)?(enforce-module-boundaries|dependency-checks)$/.test(rule);

/** Call after the files have been linted. Undefined if the rules had a graph that still holds. */
export function whyNxGraphFails(trace: DiskTrace, linted: readonly string[]): string | undefined {
	const nextStep = () => `run "${runnerIn(dirname(linted[0] ?? '/'))} nx show projects"`;
	const graphs = trace.filesReadBy(() => true).filter(file => basename(file) === 'project-graph.json');
	const writtenAt = Math.max(0, ...graphs.map(modifiedAt));
	if (writtenAt === 0) return `Nx's lint rules need its project graph, which is not written yet; ${nextStep()}`;
	const folders = new Set([...new Set(linted.map(dirname))].flatMap(ancestorsOf));
	const top = [...folders].find(folder => modifiedAt(join(folder, 'nx.json')) > 0) ?? '/';
	const configs = [...folders]
		.filter(folder => folder.startsWith(top))
		.flatMap(folder => SHAPES_GRAPH.map(name => join(folder, name)));
	const newer = configs.find(file => modifiedAt(file) > writtenAt);
	return newer && `Nx's project graph is older than a ${basename(newer)}; ${nextStep()}`;
}
