/** Keeps what `go list` says of a root up to date, and states it as the checker's inputs. Paths are absolute. */
import {join} from 'node:path';
import {textAt} from '../../checks/files/disk.js';
import type {CheckerContext, Round} from '../../checks/servers/adapter.js';
import type {ImportGraph} from '../../checks/toolkit/import-graph.js';
import {goInputs} from './inputs.js';
import type {GoRoot} from './modules.js';
import {type GoPackage, listedPartOf, loadRefusal} from './packages.js';

/** Gives the function that says of each round whether `go list` may now answer differently. */
export function listingChanges(project: string): (round: Round) => boolean {
	const listedParts = new Map<string, string>();
	return ({isFirst, files, changes}) => {
		let isChanged = isFirst || changes.some(({path, kind}) => kind !== 'changed' || !path.endsWith('.go'));
		const changedSources = changes.map(({path}) => path).filter(path => path.endsWith('.go'));
		for (const path of isFirst ? files : changedSources) {
			const part = structuredClone(listedPartOf(textAt(join(project, path))));
			isChanged ||= part !== listedParts.get(path);
			listedParts.set(path, part);
		}
		return isChanged;
	};
}

/** States the toolchain and the manifests, and gives the function that states each listing. */
export async function followToolchain(
	{project, inputs, run}: CheckerContext,
	{modules, workspace}: GoRoot,
	go: string,
) {
	const environment = await run([go, 'env', 'GOMODCACHE', 'GOENV'], {refusal: loadRefusal});
	const [moduleCache = '', settings = ''] = environment.split('\n');
	inputs.optional(settings.startsWith('/') ? [go, settings] : [go], 'restart');
	const manifests = modules.map(module => join(project, module, 'go.mod'));
	return goInputs(inputs, moduleCache, manifests.concat(workspace ? join(project, workspace) : []));
}

export function folderGraph(packages: readonly GoPackage[]): ImportGraph {
	const folders = new Map(packages.map(({importPath, folder}) => [importPath, folder]));
	const graph: ImportGraph = new Map();
	for (const {folder, imports} of packages) {
		const imported = imports.map(path => folders.get(path)).filter(each => each !== undefined);
		if (folder) graph.set(folder, {imports: imported});
	}
	return graph;
}
