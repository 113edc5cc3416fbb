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
import {referencedConfigs, type Workspace} from './workspace.js';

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

export function snapshotTaker(api: API<true>, workspace: Workspace) {
	const {configs} = workspace;
	let opened = new Set<string>();
	let loose: {id: SyntheticProjectId | undefined; files: string} | undefined;

	/** The configs, and all that they are known by this snapshot to refer to. */
	function wantedIn(snapshot: Snapshot): Set<string> {
		const wanted = new Set(configs);
		for (const config of wanted) {
			const references = snapshot.getConfiguredProject(config)?.parsedCommandLine.projectReferences ?? [];
			for (const referenced of referencedConfigs(workspace, config, references)) wanted.add(referenced);
		}
		return wanted;
	}

	async function takeConfigured(wanted: Set<string>): Promise<{snapshot: Snapshot; projects: Project[]}> {
		const snapshot = await api.getCurrentLanguageServerSnapshot({
			openProjects: [...wanted].filter(config => !opened.has(config)),
			closeProjects: [...opened].filter(config => !wanted.has(config)),
			ensurePrograms: true,
		});
		opened = wanted;
		const next = wantedIn(snapshot);
		if (next.size === wanted.size && [...next].every(config => wanted.has(config))) {
			const projects = [...wanted].map(config => snapshot.getConfiguredProject(config) ?? config);
			const unloaded = projects.find(project => typeof project === 'string' && existsSync(project));
			if (unloaded) throw new Error(`${unloaded} could not be loaded`);
			return {snapshot, projects: projects.filter(project => typeof project !== 'string')};
		}
		await snapshot.dispose();
		return takeConfigured(next);
	}

	async function takeLoose(rootFiles: string[]): Promise<{snapshot: Snapshot; projects: Project[]}> {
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

	return (looseFiles: string[]) =>
		configs.length > 0 ? takeConfigured(opened.size > 0 ? opened : new Set(configs)) : takeLoose(looseFiles);
}
