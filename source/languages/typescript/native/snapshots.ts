/** Takes snapshots of the language server's programs, opening the projects that the configs refer to. */
import {existsSync} from 'node:fs';
import {ScriptTarget} from 'typescript/ast';
import {
	type API,
	JsxEmit,
	ModuleDetectionKind,
	ModuleKind,
	type Project,
	type RawCompilerOptions,
	type Snapshot,
	type SyntheticProjectId,
} from 'typescript/async';
import {type ConfigSet, withReferenced} from '../config-chain.js';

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

export function snapshotTaker(api: API<true>, configSet: ConfigSet) {
	let opened = new Set<string>();
	let loose: {id: SyntheticProjectId | undefined; files: string} | undefined;

	async function takeConfigured(): Promise<Taken> {
		const wanted = withReferenced(configSet);
		const snapshot = await api.getCurrentLanguageServerSnapshot({
			openProjects: [...wanted].filter(config => !opened.has(config)),
			closeProjects: [...opened].filter(config => !wanted.has(config)),
			ensurePrograms: true,
		});
		opened = wanted;
		const unloaded = [...wanted].find(config => !snapshot.getConfiguredProject(config) && existsSync(config));
		if (unloaded) throw new Error(`${unloaded} could not be loaded`);
		const projects = Array.from(wanted, config => snapshot.getConfiguredProject(config));
		return {snapshot, projects: projects.filter(project => project !== undefined)};
	}

	async function takeLoose(rootFiles: string[]): Promise<Taken> {
		const program = {rootFiles, compilerOptions: WITHOUT_CONFIG};
		const files = rootFiles.join('\0');
		const snapshot = await api.getCurrentLanguageServerSnapshot({
			createPrograms: loose ? [] : [program],
			reconfigurePrograms: loose?.id && loose.files !== files ? [{id: loose.id, ...program}] : [],
			ensurePrograms: true,
		});
		loose = {id: loose?.id ?? snapshot.operation.createdPrograms?.[0]?.id, files};
		return {snapshot, projects: snapshot.getProjects().filter(({id}) => id === loose?.id)};
	}

	return (looseFiles: readonly string[]) =>
		configSet.configs.length > 0 ? takeConfigured() : takeLoose([...looseFiles]);
}
