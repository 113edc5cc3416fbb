/** Keeps the import graph of one TypeScript 7 program, as the compiler itself resolves it. */
import {isDeepStrictEqual} from 'node:util';
import type {SourceFile, StringLiteralLikeNode} from 'typescript/ast';
import type {ModuleKind, Program} from 'typescript/async';
import type {GraphNode, ImportGraph} from '../checking/import-graph.js';
import {isInstalled} from '../project-files.js';
import {isGlobal} from './surface.js';

type Specifier = {name: string; mode: ModuleKind};

export class ProgramGraph {
	readonly nodes: ImportGraph = new Map();
	/** Rises whenever `nodes` changes. */
	version = 0;
	private readonly specifiers = new Map<string, Specifier[]>();

	clear(): void {
		for (const file of this.nodes.keys()) this.remove(file);
	}

	remove(file: string): void {
		this.specifiers.delete(file);
		if (this.nodes.delete(file)) this.version++;
	}

	async read(program: Program, source: SourceFile, members: ReadonlySet<string>): Promise<void> {
		const file = source.fileName;
		const specifiers = ([...source.imports] as StringLiteralLikeNode[]).map(async literal => ({
			name: literal.text,
			mode: await program.getModeForUsageLocation(file, literal),
		}));
		this.specifiers.set(file, await Promise.all(specifiers));
		await this.resolve(program, file, members, isGlobal(source));
	}

	/** Resolves every import anew, after files came or went, and returns the files whose imports now lead elsewhere. */
	async resolveAll(program: Program, members: ReadonlySet<string>): Promise<string[]> {
		const known = [...this.nodes];
		const moved = await Promise.all(
			known.map(([file, node]) => this.resolve(program, file, members, node.isGlobal)),
		);
		return known.filter((_, index) => moved[index]).map(([file]) => file);
	}

	private async resolve(program: Program, file: string, members: ReadonlySet<string>, isGlobal: boolean) {
		const resolved = await Promise.all(
			(this.specifiers.get(file) ?? []).map(({name, mode}) => program.getResolvedModule(file, name, mode)),
		);
		const imports = resolved.flatMap(module => module?.resolvedFileName || []);
		// An import of a referenced project can resolve to its build output, which stands for sources unknown here.
		const isOpaque = imports.some(imported => !members.has(imported) && !isInstalled(imported));
		const node: GraphNode = {imports, isGlobal, isOpaque};
		if (isDeepStrictEqual(node, this.nodes.get(file))) return false;
		this.nodes.set(file, node);
		this.version++;
		return true;
	}
}
