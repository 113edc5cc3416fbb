/**
 * One TypeScript 7 program across snapshots: its files, and which of them a batch of changes can affect.
 * Invariant: a file is spared only when nothing that it can see has changed. Paths are absolute.
 */
import {basename} from 'node:path';
import {setImmediate as nextTurn} from 'node:timers/promises';
import {isDeepStrictEqual} from 'node:util';
import type {SourceFile} from 'typescript/ast';
import type {Project} from 'typescript/async';
import {isInstalled} from '../../../checks/files/disk.js';
import type {FileChange, FileResults} from '../../../checks/servers/adapter.js';
import {statOf} from '../../../system/stats.js';
import {lacksExport, lacksGlobalType} from '../findings.js';
import {affectedFiles, allDependents} from '../reach/name-flow.js';
import {WHOLE} from '../reach/statement-names.js';
import {exportsChangedIn} from './edit-reach.js';
import {type ModuleFacts, moduleFactsOf, ProgramGraph, summaryIn} from './program-graph.js';
import {mayParseAlone, startStandaloneParser} from './standalone-parser.js';

/**
 * Beyond this many edited files, as after a branch switch, comparing each costs more than it saves. The limit is well above
 * what piles up during one full check, or a stream of edits would make each check a full one.
 */
const MOST_COMPARED = 400;
/** A syntax tree takes many times its text's size until it is freed. */
const READ_AT_ONCE = {files: 50, bytes: 300_000};
/** Summarising a file costs half as much as checking it. Past this share of a large program, a change counts as wide. */
const MOST_SUMMARISED = {share: 0.3, leastBytes: 2_000_000};
/** From here on, a standalone parser saves more than its start costs. */
const LEAST_BYTES_PARSED_ALONE = 2_000_000;
const MAY_DECLARE_USING = /\busing\s*(\/[/*]|\s[\p{ID_Continue}$\\{}]+\s*([=:/]|of\s))/u;

export interface ProgramState {
	project: Project;
	/** Undefined for a program that has none. */
	config: string | undefined;
	/** The source files in the compiler's order, without the standard library. */
	members: ReadonlySet<string>;
	libraries: ReadonlySet<string>;
	configs: readonly string[];
}

export async function programStateOf(project: Project, earlier?: ProgramState): Promise<ProgramState> {
	const {program} = project;
	const [names, configs] = await Promise.all([program.getSourceFileNames(), program.getConfigFileNames()]);
	const candidates = names.filter(name => /\/lib\.([\w.]+\.)?d\.ts$/.test(name));
	const askIfLibrary = async (name: string) => (await program.getSourceFileMetadata(name))?.isDefaultLibrary;
	const isLibrary = await Promise.all(candidates.map(name => earlier?.libraries.has(name) || askIfLibrary(name)));
	const libraries = new Set<string>(candidates.filter((_, index) => isLibrary[index]));
	const config = project.configFileName || program.getCompilerOptions().configFilePath;
	return {project, config, members: new Set(names.filter(name => !libraries.has(name))), libraries, configs};
}

export class TrackedProgram {
	readonly graph = new ProgramGraph();
	/** Files that are still to be checked. */
	readonly pending = new Set<string>();
	/** Only files with diagnostics have an entry. */
	readonly results: FileResults = new Map();
	general: FileResults = new Map();
	/** Whether a file has been spared since all were last checked. */
	tookShortcut = false;
	/** Whether the program's own checker has been through every file. */
	isCheckedThrough = false;

	/** Whether a file has a `using` declaration, which needs types that few standard libraries have. */
	#hasUsing = false;
	readonly #sizes = new Map<string, number>();

	constructor(
		public state: ProgramState,
		private readonly importedByPackages: ReadonlySet<string>,
		/** Frees the syntax trees that have been fetched. */
		private readonly forgetSyntax: () => void,
	) {}

	/** Syntax such as generators needs global types, whose absence is reported for the program and not for a file. */
	get mayLackGlobalTypes(): boolean {
		const has = (library: string) => [...this.state.libraries].some(file => file.endsWith(library));
		const lacksSome = !has('es2018.asyncgenerator.d.ts') || (this.#hasUsing && !has('disposable.d.ts'));
		return lacksSome || [...this.general.values()].some(lacksGlobalType);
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

		const changed = new Map(
			await Promise.all(edited.map(async file => [file, await this.#readEdit(before, file)] as const)),
		);
		const redirected = cameOrWent ? await this.graph.resolveAll(project.program, members) : [];
		await this.completeGraph();
		if (!isDeepStrictEqual(ambientBefore, ambientIn(members))) return 'everything';
		if (!isDeepStrictEqual(before.libraries, libraries)) return 'everything';

		const opaque = isReshaped
			? [...this.graph.nodes].filter(([, node]) => node.isOpaque).map(([file]) => file)
			: [];
		for (const file of [joined, redirected, opaque].flat()) changed.set(file, [WHOLE]);
		const affected = await this.#follow(changed);
		if (affected === 'everything') return affected;
		// The wording of a failed import depends on files and names that the import does not reach.
		for (const [file, diagnostics] of this.results) {
			if (cameOrWent || (edited.length > 0 && lacksExport(diagnostics))) affected.add(file);
		}
		this.tookShortcut ||= edited.length > 0 || isReshaped;
		return affected;
	}

	/** Reads the imports of the files that the graph lacks. */
	async completeGraph(): Promise<void> {
		const {members} = this.state;
		const missing = [...members].filter(file => !isInstalled(file) && !this.graph.nodes.has(file));
		for (const file of missing) this.#sizes.set(file, statOf(file)?.size ?? 0);
		const modules = missing.filter(mayParseAlone);
		if (this.#bytesOf(modules) >= LEAST_BYTES_PARSED_ALONE) await this.#readAlone(modules);
		const rest = missing.filter(file => !this.graph.nodes.has(file));
		await this.#inGroups(rest, file => this.#read(file, {mayPutOffSummary: true}));
	}

	/** The server is slow to answer while it checks, so it is asked about all the files at once. */
	async #readAlone(files: string[]): Promise<void> {
		const {project, members} = this.state;
		const factsByFile = new Map<string, ModuleFacts>();
		const parser = await startStandaloneParser();
		try {
			for (const file of files) {
				const source = parser.parse(file);
				if (source) factsByFile.set(file, this.#moduleFactsOf(source, true));
				await nextTurn();
			}
		} finally {
			parser.close();
		}
		await Promise.all(
			Array.from(factsByFile, ([file, facts]) => this.graph.add(project.program, file, members, facts)),
		);
	}

	#bytesOf(files: Iterable<string>): number {
		return [...files].reduce((sum, file) => sum + (this.#sizes.get(file) ?? 0), 0);
	}

	/** Summarises only the modules that the changes may pass through. */
	async #follow(changed: Map<string, string[]>): Promise<Set<string> | 'everything'> {
		const allBytes = this.#bytesOf(this.graph.nodes.keys());
		let bytesLeft = Math.max(MOST_SUMMARISED.leastBytes, MOST_SUMMARISED.share * allBytes);
		for (;;) {
			const toSummarise = new Set<string>();
			const affected = affectedFiles(this.graph.nodes, changed, this.importedByPackages, toSummarise);
			if (affected === 'everything' || toSummarise.size === 0) return affected;
			bytesLeft -= this.#bytesOf(toSummarise);
			if (bytesLeft < 0) return allDependents(this.graph.nodes, [...changed.keys()], this.importedByPackages);
			await this.#inGroups([...toSummarise], file => this.#read(file));
		}
	}

	async #inGroups(files: string[], read: (file: string) => Promise<void>): Promise<void> {
		let group: Promise<void>[] = [];
		let bytes = 0;
		for (const [index, file] of files.entries()) {
			group.push(read(file));
			bytes += this.#sizes.get(file) ?? 0;
			const isFull = bytes >= READ_AT_ONCE.bytes || group.length >= READ_AT_ONCE.files;
			if (!isFull && index < files.length - 1) continue;
			await Promise.all(group);
			this.forgetSyntax();
			group = [];
			bytes = 0;
		}
	}

	async #read(file: string, {mayPutOffSummary = false} = {}): Promise<void> {
		const {project, members} = this.state;
		const source = await project.program.getSourceFile(file);
		if (!source) return this.graph.remove(file);
		await this.graph.add(project.program, file, members, this.#moduleFactsOf(source, mayPutOffSummary));
	}

	#moduleFactsOf(source: SourceFile, mayPutOffSummary: boolean): ModuleFacts {
		this.#hasUsing ||= MAY_DECLARE_USING.test(source.text);
		this.#sizes.set(source.fileName, source.end);
		return moduleFactsOf(this.state.project.program, source, mayPutOffSummary);
	}

	/** Brings the file's imports up to date, and returns the exports that the edit changes. */
	async #readEdit(before: ProgramState, file: string): Promise<string[]> {
		const {project} = this.state;
		const known = this.graph.nodes.get(file);
		const [summary] = await Promise.all([
			known?.takenNames ? summaryIn(before.project.program, file) : known?.summary,
			this.#read(file),
		]);
		return exportsChangedIn(
			file,
			{project: before.project, summary},
			{project, summary: this.graph.nodes.get(file)?.summary},
		);
	}
}
