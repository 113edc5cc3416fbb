/** Keeps the import graph of one TypeScript 7 program, as the compiler itself resolves it. */
import {isDeepStrictEqual} from 'node:util';
import {type SourceFile, type StringLiteralLikeNode, SyntaxKind} from 'typescript/ast';
import type {ModuleKind, Program} from 'typescript/async';
import {isInstalled} from '../../../checks/files/disk.js';
import {addTo} from '../../../system/collections.js';
import type {FileImports} from '../lookup-finder.js';
import type {Module} from '../reach/name-flow.js';
import {affectsGlobals, isTypeScriptSource, summarise} from '../reach/summary.js';
import {takenNamesIn} from './taken-names.js';

/** All that the graph needs of a file's syntax tree, so that the tree can be freed before the server is asked. */
export type ModuleFacts = Pick<Module, 'summary' | 'takenNames' | 'isGlobal'> & {written: FileImports};
/** A mode for each of the written modules. */
type FactsWithModes = ModuleFacts & {modes: ModuleKind[]};

const summaryOf = (program: Program, source: SourceFile) =>
	summarise(source, SyntaxKind, program.getCompilerOptions().jsxFactory);

/** With `mayPutOffSummary`, an ordinary TypeScript module gets only the names that it takes. */
export function moduleFactsOf(program: Program, source: SourceFile, mayPutOffSummary: boolean): ModuleFacts {
	const written = {
		modules: [...source.imports, ...source.moduleAugmentations]
			.filter(({kind}) => kind !== SyntaxKind.Identifier)
			.map(literal => (literal as StringLiteralLikeNode).text),
		types: source.typeReferenceDirectives.map(({fileName}) => fileName),
		paths: source.referencedFiles.map(({fileName}) => fileName),
	};
	const isGlobal = affectsGlobals(source, SyntaxKind);
	const isPutOff = mayPutOffSummary && isTypeScriptSource(source) && !isGlobal;
	return isPutOff
		? {written, isGlobal, summary: undefined, takenNames: takenNamesIn(source)}
		: {written, isGlobal, summary: summaryOf(program, source)};
}

export async function summaryIn(program: Program, file: string): Promise<Module['summary']> {
	const source = await program.getSourceFile(file);
	return source && summaryOf(program, source);
}

export class ProgramGraph {
	readonly nodes = new Map<string, FactsWithModes & Module>();
	/** Rises whenever the files or their imports change. */
	version = 0;

	clear(): void {
		for (const file of this.nodes.keys()) this.remove(file);
	}

	remove(file: string): void {
		if (this.nodes.has(file)) this.version++;
		this.nodes.delete(file);
	}

	async add(program: Program, file: string, members: ReadonlySet<string>, facts: ModuleFacts): Promise<void> {
		const asking = facts.written.modules.map((_, index) => program.getModeForResolutionAtIndex(file, index));
		await this.#resolve(program, file, members, {...facts, modes: await Promise.all(asking)});
	}

	/** Resolves every import anew, after files came or went, and returns the files whose imports now lead elsewhere. */
	async resolveAll(program: Program, members: ReadonlySet<string>): Promise<string[]> {
		const known = [...this.nodes];
		const moved = await Promise.all(known.map(([file, node]) => this.#resolve(program, file, members, node)));
		return known.filter((_, index) => moved[index]).map(([file]) => file);
	}

	async #resolve(program: Program, file: string, members: ReadonlySet<string>, facts: FactsWithModes) {
		const {written, modes, isGlobal} = facts;
		const resolved = await Promise.all(
			modes.map((mode, index) => program.getResolvedModule(file, written.modules[index] ?? '', mode)),
		);
		const targets = new Map<string, string[]>();
		for (const [index, name] of written.modules.entries()) {
			const target = resolved[index]?.resolvedFileName;
			if (target && !targets.get(name)?.includes(target)) addTo(targets, name, target);
		}
		const imports = [...targets.values()].flat();
		// An import of a referenced project can resolve to its build output, which stands for sources unknown here.
		const isOpaque = imports.some(imported => !members.has(imported) && !isInstalled(imported));
		const before = this.nodes.get(file);
		this.nodes.set(file, {...facts, imports, targets, isOpaque});
		const links = [targets, isGlobal, isOpaque];
		const isSame = isDeepStrictEqual([before?.targets, before?.isGlobal, before?.isOpaque], links);
		if (!isSame) this.version++;
		return !isSame;
	}
}
