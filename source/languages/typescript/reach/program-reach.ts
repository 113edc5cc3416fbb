/**
 * Compares each TypeScript 5 or 6 program with the one before, to find the files that the difference can affect.
 * Invariant: a file is spared only when nothing that it can see has changed. Paths are absolute.
 */
import {isDeepStrictEqual} from 'node:util';
import type {SourceFile as Syntax, SyntaxKind} from 'typescript/ast';
import type ts from 'typescript-6';
import {isInstalled} from '../../../checks/files/disk.js';
import {type GraphNode, plainGraph} from '../../../checks/toolkit/import-graph.js';
import {addTo} from '../../../system/collections.js';
import {affectedFiles, changedExports, losesExport, type Module} from './name-flow.js';
import {WHOLE} from './statement-names.js';
import {affectsGlobals, DEPTHS, summarise} from './summary.js';

type Source = ts.SourceFile & Partial<Record<'imports' | 'moduleAugmentations', readonly ts.Node[]>>;
type ReadModule = Module & {source: Source; text: string};

function targetsOf(source: Source, checker: ts.TypeChecker): Map<string, string[]> {
	const targets = new Map<string, string[]>();
	// The compiler adds imports of its own, which have no place in the text.
	const written = [...(source.imports ?? []), ...(source.moduleAugmentations ?? [])].filter(({pos}) => pos >= 0);
	for (const specifier of written as ts.StringLiteral[]) {
		const declarations = checker.getSymbolAtLocation(specifier)?.declarations ?? [];
		for (const declaration of declarations) addTo(targets, specifier.text, declaration.getSourceFile().fileName);
	}
	return targets;
}

export class ProgramReach {
	#modules = new Map<string, ReadModule>();
	#importedByPackages = new Set<string>();
	#ambient: string[] | undefined;

	/** `canBeImported` is false for files that are in the program only to be checked themselves. */
	constructor(
		private readonly kinds: typeof ts.SyntaxKind,
		private readonly canBeImported: (file: string) => boolean = () => true,
	) {}

	has(file: string): boolean {
		return this.#modules.has(file);
	}

	graph(): [string, GraphNode][] {
		return [...plainGraph(this.#modules)];
	}

	advance(program: ts.Program): Set<string> | 'everything' {
		const before = this.#modules;
		const ambientBefore = this.#ambient;
		// Making the checker also gives each node its parent.
		const checker = program.getTypeChecker();
		const sources = program.getSourceFiles();
		const own = sources.filter(({fileName}) => !isInstalled(fileName));
		const isReshaped = own.length !== before.size || own.some(({fileName}) => !before.has(fileName));
		const {declaration, composite} = program.getCompilerOptions();
		const changed = new Map<string, string[]>();

		this.#modules = new Map();
		for (const source of own) {
			const old = before.get(source.fileName);
			const isSame = old !== undefined && (old.source === source || old.text === source.text);
			const now = {...(isSame ? old : this.#read(source, program)), source};
			if (isReshaped || old?.source !== source) {
				now.targets = targetsOf(source, checker);
				now.imports = [...now.targets.values()].flat();
			}
			this.#modules.set(source.fileName, now);
			if (isSame && !isDeepStrictEqual(old.targets, now.targets)) changed.set(source.fileName, [WHOLE]);
			if (isSame || !this.canBeImported(source.fileName)) continue;
			const isWide = (declaration || composite) && losesExport(old?.summary, now.summary);
			changed.set(source.fileName, isWide ? [WHOLE] : changedExports(old?.summary, now.summary, DEPTHS.inferring));
		}
		if (isReshaped) {
			const installed = sources.filter(({fileName}) => isInstalled(fileName));
			const imported = installed.flatMap(source => [...targetsOf(source, checker).values()].flat());
			this.#importedByPackages = new Set(imported.filter(file => this.#modules.has(file)));
		}
		// Installed packages may declare globals, and the order of global declarations decides between overloads.
		this.#ambient = sources.map(each => each.fileName).filter(file => this.#modules.get(file)?.isGlobal ?? true);
		if (!isDeepStrictEqual(ambientBefore, this.#ambient)) return 'everything';
		const affected = affectedFiles(this.#modules, changed, this.#importedByPackages);
		return affected === 'everything' ? affected : new Set([...changed.keys(), ...affected]);
	}

	#read(source: Source, program: ts.Program): ReadModule {
		// The versions agree on the parts that are read, and the kinds' numbers are passed along.
		const syntax = source as unknown as Syntax;
		const kinds = this.kinds as unknown as typeof SyntaxKind;
		return {
			source,
			text: source.text,
			summary: summarise(syntax, kinds, program.getCompilerOptions().jsxFactory),
			isGlobal: this.canBeImported(source.fileName) && affectsGlobals(syntax, kinds),
			imports: [],
			targets: new Map(),
		};
	}
}
