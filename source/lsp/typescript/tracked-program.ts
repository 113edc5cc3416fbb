/**
 * One TypeScript 7 program across snapshots: its files, and which of them a batch of changes can affect.
 * Invariant: a file is spared only when nothing that it can see has changed. Paths are absolute.
 */
import {basename} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import type {SourceFile} from 'typescript/ast';
import type {Project} from 'typescript/async';
import type {FileChange} from '../../watch/types.js';
import type {FileResults} from '../adapter.js';
import {isInstalled} from '../disk.js';
import {exportsChangedIn} from './edit-reach.js';
import {lacksExport, lacksGlobalType} from './findings.js';
import {affectedFiles} from './name-flow.js';
import {ProgramGraph} from './program-graph.js';
import {WHOLE} from './statement-names.js';

/**
 * Beyond this many edited files, as after a branch switch, comparing each costs more than it saves. It is well above
 * what piles up during one full check, or a stream of edits would make each check a full one.
 */
const MOST_COMPARED = 400;
const READ_AT_ONCE = 50;

export interface ProgramState {
	project: Project;
	/** Its source files in the compiler's order, without the standard library. */
	members: ReadonlySet<string>;
	libraries: ReadonlySet<string>;
	configs: readonly string[];
}

export async function stateOf(project: Project, earlier?: ProgramState): Promise<ProgramState> {
	const {program} = project;
	const [names, configs] = await Promise.all([program.getSourceFileNames(), program.getConfigFileNames()]);
	const candidates = names.filter(name => /\/lib\.([\w.]+\.)?d\.ts$/.test(name));
	const askIfLibrary = async (name: string) => (await program.getSourceFileMetadata(name))?.isDefaultLibrary;
	const isLibrary = await Promise.all(candidates.map(name => earlier?.libraries.has(name) || askIfLibrary(name)));
	const libraries = new Set<string>(candidates.filter((_, index) => isLibrary[index]));
	return {project, members: new Set(names.filter(name => !libraries.has(name))), libraries, configs};
}

export class TrackedProgram {
	readonly graph = new ProgramGraph();
	/** Files that are still to be checked. */
	readonly undone = new Set<string>();
	/** Only files with diagnostics have an entry. */
	readonly results: FileResults = new Map();
	general: FileResults = new Map();
	/** Whether a file has been spared since all were last checked. */
	tookShortcut = false;

	/** Whether a file has a `using` declaration, which needs types that few standard libraries have. */
	#hasUsing = false;

	constructor(public state: ProgramState) {}

	/** Syntax such as generators needs global types, whose absence is reported for the program and not for a file. */
	get mayLackGlobalTypes(): boolean {
		const has = (library: string) => [...this.state.libraries].some(file => file.endsWith(library));
		const lacksSome = !has('es2018.asyncgenerator.d.ts') || (this.#hasUsing && !has('disposable.d.ts'));
		return lacksSome || !this.tookShortcut || [...this.general.values()].some(lacksGlobalType);
	}

	/** Call after moving `state` on from `before`, whose snapshot must still be alive. */
	async affectedSince(before: ProgramState, changes: readonly FileChange[]): Promise<Set<string> | 'everything'> {
		const {project, members, libraries, configs} = this.state;
		const isConfig = (file: string) =>
			basename(file) === 'package.json' || configs.includes(file) || before.configs.includes(file);
		const edited = changes.map(({path}) => path).filter(file => members.has(file) && before.members.has(file));
		const isReconfigured =
			changes.some(({path}) => isConfig(path)) ||
			!isDeepStrictEqual(before.project.parsedCommandLine.options, project.parsedCommandLine.options);
		if (isReconfigured || edited.length > MOST_COMPARED || edited.some(isInstalled)) {
			this.graph.clear();
			return 'everything';
		}

		// Installed packages may declare globals, and the order of global declarations decides between overloads.
		const ambientIn = (files: ReadonlySet<string>) =>
			[...files].filter(file => isInstalled(file) || this.graph.nodes.get(file)?.isGlobal);
		const ambientBefore = ambientIn(before.members);
		for (const file of before.members) if (!members.has(file)) this.graph.remove(file);
		const joined = [...members].filter(file => !before.members.has(file));
		const isReshaped = joined.length > 0 || members.size !== before.members.size;
		const cameOrWent = isReshaped || changes.some(({kind}) => kind !== 'changed');

		const wasGlobal = edited.some(file => this.graph.nodes.get(file)?.isGlobal);
		const changed = new Map(
			await Promise.all(edited.map(async file => [file, await this.#readEdit(before, file)] as const)),
		);
		const redirected = cameOrWent ? await this.graph.resolveAll(project.program, members) : [];
		await this.completeGraph();
		if (wasGlobal || !isDeepStrictEqual([ambientBefore, before.libraries], [ambientIn(members), libraries]))
			return 'everything';

		const opaque = isReshaped
			? [...this.graph.nodes].filter(([, node]) => node.isOpaque).map(([file]) => file)
			: [];
		for (const file of [joined, redirected, opaque].flat()) changed.set(file, [WHOLE]);
		const affected = affectedFiles(this.graph.nodes, changed);
		if (affected === 'everything') return affected;
		// The wording of a failed import depends on files and names that the import does not reach.
		for (const [file, diagnostics] of this.results) {
			if (cameOrWent || (edited.length > 0 && lacksExport(diagnostics))) affected.add(file);
		}
		this.tookShortcut ||= edited.length > 0 || isReshaped;
		return affected;
	}

	/** Reads the imports of the files that the graph lacks. */
	async completeGraph(afterEachGroup?: () => void): Promise<void> {
		const {project, members} = this.state;
		const missing = [...members].filter(file => !isInstalled(file) && !this.graph.nodes.has(file));
		for (let start = 0; start < missing.length; start += READ_AT_ONCE) {
			const reading = missing.slice(start, start + READ_AT_ONCE).map(async file => {
				const source = await project.program.getSourceFile(file);
				if (source) await this.#read(source);
			});
			await Promise.all(reading);
			afterEachGroup?.();
		}
	}

	#read(source: SourceFile): Promise<void> {
		this.#hasUsing ||= /\busing\s+[\w$]+\s*(=|:|of\s)/.test(source.text);
		return this.graph.read(this.state.project.program, source, this.state.members);
	}

	/** Brings the file's imports up to date, and returns the exports that the edit changes. */
	async #readEdit(before: ProgramState, file: string): Promise<string[]> {
		const {project} = this.state;
		const old = {project: before.project, summary: this.graph.nodes.get(file)?.summary};
		const source = await project.program.getSourceFile(file);
		if (!source) return [WHOLE];
		await this.#read(source);
		return exportsChangedIn(file, old, {project, summary: this.graph.nodes.get(file)?.summary});
	}
}
