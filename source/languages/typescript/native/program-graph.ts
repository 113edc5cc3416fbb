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

type Reading = Pick<Module, 'summary' | 'takenNames' | 'isGlobal'> & {
	specifiers: {name: string; mode: ModuleKind}[];
	written: FileImports;
};

const summaryOf = (program: Program, source: SourceFile) =>
	summarise(source, SyntaxKind, program.getCompilerOptions().jsxFactory);

export const isOrdinaryModule = (source: SourceFile): boolean =>
	isTypeScriptSource(source) && !affectsGlobals(source, SyntaxKind);

export async function summaryIn(program: Program, file: string): Promise<Module['summary']> {
	const source = await program.getSourceFile(file);
	return source && summaryOf(program, source);
}

export class ProgramGraph {
	readonly nodes = new Map<string, Reading & Module>();
	/** Rises whenever the files or their imports change. */
	version = 0;

	clear(): void {
		for (const file of this.nodes.keys()) this.remove(file);
	}

	remove(file: string): void {
		if (this.nodes.has(file)) this.version++;
		this.nodes.delete(file);
	}

	/** With `mayPutOffSummary`, an ordinary TypeScript module gets only the names that it takes. */
	async read(
		program: Program,
		source: SourceFile,
		members: ReadonlySet<string>,
		mayPutOffSummary: boolean,
	): Promise<void> {
		const file = source.fileName;
		const asking = [...source.imports, ...source.moduleAugmentations]
			.filter(({kind}) => kind !== SyntaxKind.Identifier)
			.map(async (literal, index) => ({
				name: (literal as StringLiteralLikeNode).text,
				mode: await program.getModeForResolutionAtIndex(file, index),
			}));
		const specifiers = await Promise.all(asking);
		const written = {
			modules: specifiers.map(({name}) => name),
			types: source.typeReferenceDirectives.map(({fileName}) => fileName),
			paths: source.referencedFiles.map(({fileName}) => fileName),
		};
		const isGlobal = affectsGlobals(source, SyntaxKind);
		const isPutOff = mayPutOffSummary && isOrdinaryModule(source);
		const contents = isPutOff
			? {summary: undefined, takenNames: takenNamesIn(source)}
			: {summary: summaryOf(program, source)};
		await this.#resolve(program, file, members, {specifiers, written, isGlobal, ...contents});
	}

	/** Resolves every import anew, after files came or went, and returns the files whose imports now lead elsewhere. */
	async resolveAll(program: Program, members: ReadonlySet<string>): Promise<string[]> {
		const known = [...this.nodes];
		const moved = await Promise.all(known.map(([file, node]) => this.#resolve(program, file, members, node)));
		return known.filter((_, index) => moved[index]).map(([file]) => file);
	}

	async #resolve(program: Program, file: string, members: ReadonlySet<string>, reading: Reading) {
		const {specifiers, isGlobal} = reading;
		const resolved = await Promise.all(
			specifiers.map(({name, mode}) => program.getResolvedModule(file, name, mode)),
		);
		const targets = new Map<string, string[]>();
		for (const [index, {name}] of specifiers.entries()) {
			const target = resolved[index]?.resolvedFileName;
			if (target && !targets.get(name)?.includes(target)) addTo(targets, name, target);
		}
		const imports = [...targets.values()].flat();
		// An import of a referenced project can resolve to its build output, which stands for sources unknown here.
		const isOpaque = imports.some(imported => !members.has(imported) && !isInstalled(imported));
		const before = this.nodes.get(file);
		this.nodes.set(file, {...reading, imports, targets, isOpaque});
		const links = [targets, isGlobal, isOpaque];
		const isSame = isDeepStrictEqual([before?.targets, before?.isGlobal, before?.isOpaque], links);
		if (!isSame) this.version++;
		return !isSame;
	}
}
