/** Takes snapshots of the language server's programs, opening the projects that the configs refer to. */
import {existsSync} from 'node:fs';
import {ScriptTarget} from 'typescript/ast';
import {
	type API,
	type CreateSnapshotProgramParams,
	JsxEmit,
	ModuleDetectionKind,
	ModuleKind,
	type Project,
	type RawCompilerOptions,
	type Snapshot,
	type SyntheticProjectId,
} from 'typescript/async';
import {type Compilation, type ConfigSet, withReferenced} from '../config-chain.js';

/** Close to what an editor assumes, and lenient about how modules are written. */
const WITHOUT_CONFIG: RawCompilerOptions = {
	allowJs: true,
	allowImportingTsExtensions: true,
	jsx: JsxEmit.Preserve,
	module: ModuleKind.Preserve,
	moduleDetection: ModuleDetectionKind.Force,
	noEmit: true,
	skipLibCheck: true,
	target: ScriptTarget.ESNext,
	types: ['*'],
};

type Taken = {snapshot: Snapshot; projects: Project[]};

/** As on the command line, flags override the config. */
async function programOf(api: API<true>, {config, words}: Compilation): Promise<CreateSnapshotProgramParams> {
	const [given, parsed] = await Promise.all([
		api.parseCommandLine(words),
		config === undefined ? undefined : api.parseConfigFile(config),
	]);
	const options = {...parsed?.options, ...given.options, configFilePath: config};
	return {
		rootFiles: (parsed ?? given).fileNames,
		compilerOptions: options,
		options: {
			projectReferences: parsed?.projectReferences,
			configFileParsingDiagnostics: [...given.errors, ...(parsed?.errors ?? [])],
		},
	};
}

export function snapshotTaker(api: API<true>, configSet: ConfigSet) {
	const {configs, flagged = []} = configSet;
	let opened = new Set<string>();
	/** The programs that are not those of a config, with how each was last described. */
	let synthetic: {id: SyntheticProjectId; described: string}[] = [];

	return async (looseFiles: readonly string[]): Promise<Taken> => {
		const isLoose = configs.length + flagged.length === 0;
		const programs = isLoose
			? [{rootFiles: [...looseFiles], compilerOptions: WITHOUT_CONFIG}]
			: await Promise.all(flagged.map(each => programOf(api, each)));
		const described = programs.map(program => JSON.stringify(program));
		const wanted = withReferenced(configSet);
		const snapshot = await api.getCurrentLanguageServerSnapshot({
			openProjects: [...wanted].filter(config => !opened.has(config)),
			closeProjects: [...opened].filter(config => !wanted.has(config)),
			createPrograms: synthetic.length > 0 ? [] : programs,
			reconfigurePrograms: synthetic
				.map(({id}, index) => ({id, ...(programs[index] as CreateSnapshotProgramParams)}))
				.filter((_, index) => synthetic[index]?.described !== described[index]),
			ensurePrograms: true,
		});
		opened = wanted;
		const ids = (synthetic.length > 0 ? synthetic : (snapshot.operation.createdPrograms ?? [])).map(({id}) => id);
		synthetic = ids.map((id, index) => ({id, described: described[index] ?? ''}));
		const unloaded = [...wanted].find(config => !snapshot.getConfiguredProject(config) && existsSync(config));
		if (unloaded) throw new Error(`${unloaded} could not be loaded`);
		const configured = Array.from(wanted, config => snapshot.getConfiguredProject(config));
		const others = snapshot.getProjects().filter(({id}) => ids.some(each => each === id));
		return {snapshot, projects: [...configured.filter(project => project !== undefined), ...others]};
	};
}
