/** Asks TypeScript 7's program API for lookups and declarations. Paths are absolute. */
import {dirname, join} from 'node:path';
import {type API, ModuleKind, type ModuleResolver} from 'typescript/async';
import {remembered} from '../../../system/collections.js';
import type {ImportRequest, LookupFinder} from '../lookup-finder.js';
import type {Emit} from '../stale-builds.js';
import {placesTried} from './resolution-trace.js';
import {programStateOf, type TrackedProgram} from './tracked-program.js';

async function trace(resolver: ModuleResolver, {kind, name, from}: ImportRequest): Promise<Set<string>> {
	// The manner of a relative import matters only for whether its extension may be left out.
	const modes = name.startsWith('.')
		? ([ModuleKind.CommonJS] as const)
		: ([ModuleKind.CommonJS, ModuleKind.ESNext] as const);
	const results = await Promise.all(
		kind === 'types'
			? [resolver.resolveTypeReferenceDirective(name, from)]
			: modes.map(mode => resolver.resolveModuleName(name, dirname(from), mode)),
	);
	return placesTried(results.flatMap(result => result.trace ?? []));
}

export async function findLookups(
	api: API<true>,
	finder: LookupFinder,
	tracked: readonly TrackedProgram[],
	root: string,
): Promise<string[]> {
	// New resolvers each time, since a resolver remembers what it found on disk.
	const resolvers = new Map<object, Promise<ModuleResolver>>();
	const programs = tracked.map(({state: {project, config, members}, graph}) => {
		const options = project.program.getCompilerOptions();
		const resolver = () =>
			remembered(resolvers, project, () => api.createModuleResolver({...options, traceResolution: true}));
		const home = config ?? join(root, 'tsconfig.json');
		return {
			home,
			members,
			options,
			importsOf: (file: string) => graph.nodes.get(file)?.written,
			placesTried: async (request: ImportRequest) => trace(await resolver(), request),
		};
	});
	const found = await finder.findNew(programs);
	for (const resolver of await Promise.all(resolvers.values())) await resolver.dispose();
	return found;
}

export async function declarationsFrom(
	api: API<true>,
	config: string,
	sources: string[],
	mustOpen: boolean,
): ReturnType<Emit> {
	const openProjects = mustOpen ? [config] : [];
	const snapshot = await api.getCurrentLanguageServerSnapshot({openProjects, ensurePrograms: true});
	try {
		const project = snapshot.getConfiguredProject(config);
		if (!project) return undefined;
		const {members} = await programStateOf(project);
		const texts = new Map<string, string>();
		for (const source of sources) {
			if (!members.has(source)) return undefined;
			const {emitSkipped, outputFiles} = await project.program.getDeclarationEmit([source]);
			const text = [...outputFiles].find(([name]) => name.endsWith('ts'))?.[1].text;
			if (emitSkipped || text === undefined) return undefined;
			texts.set(source, text);
		}
		return {texts, members: [...members]};
	} finally {
		await snapshot.dispose();
	}
}
