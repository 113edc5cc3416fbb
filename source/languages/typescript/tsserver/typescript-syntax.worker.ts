/**
 * Reads configs, imports, lookups and summaries with a project's own TypeScript 5 or 6, since tsserver tells none of them.
 * Paths are absolute.
 */
import {createRequire} from 'node:module';
import {dirname} from 'node:path';
import {isInstalled} from '../../../checks/files/disk.js';
import type {FileChange} from '../../../checks/servers/adapter.js';
import {plainGraph} from '../../../checks/toolkit/import-graph.js';
import {remembered} from '../../../system/collections.js';
import {statOf} from '../../../system/stats.js';
import {serveCalls} from '../../../system/worker-calls.js';
import {tsDiagnostic} from '../findings.js';
import {LookupFinder} from '../lookup-finder.js';
import {affectedFiles, changedExports, losesExport, type Module} from '../reach/name-flow.js';
import type {Syntax} from '../reach/outline.js';
import {WHOLE} from '../reach/statement-names.js';
import {affectsGlobals, DEPTHS, type Summary, summarise} from '../reach/summary.js';
import type {Emit} from '../stale-builds.js';
import {
	type Compiler,
	type OlderCompilerOptions,
	parseTsconfig,
	parseWithImports,
	tracingResolver,
} from './older-compiler.js';
import {declarationEmitter} from './older-declarations.js';

interface Reading {
	specifiers: string[];
	isGlobal: boolean;
	summary: Summary | undefined;
}

function syntaxMethods() {
	let ts: Compiler;
	let roundStart = 0;
	const options = new Map<string, OlderCompilerOptions>();
	const lookups = new LookupFinder();
	let emit: ReturnType<typeof declarationEmitter>;
	let members = new Map<string, Set<string>>();
	const hasReferences = new Map<string, boolean>();
	const readings = new Map<string, Reading>();
	const graphs = new Map<string, Map<string, Module>>();

	function read(file: string): Reading {
		if (file.endsWith('.json')) return {specifiers: [], isGlobal: false, summary: undefined};
		const source = parseWithImports(ts, file);
		const literals = [...source.imports, ...source.moduleAugmentations] as Syntax[];
		const specifiers = literals.filter(({kind}) => kind !== ts.SyntaxKind.Identifier).map(({text = ''}) => text);
		// tsserver may have read an earlier text of a file that has changed during the round, so it gets no summary.
		const isUnsteady = (statOf(file)?.ctimeMs ?? 0) > roundStart;
		const jsxFactory = [...options.values()].find(each => each.jsxFactory)?.jsxFactory;
		return {
			// Copied, or the names would keep the file's whole text in memory.
			specifiers: structuredClone([...new Set(specifiers)].filter(name => !name.includes('*'))),
			isGlobal: affectsGlobals(source, ts.SyntaxKind),
			summary: isUnsteady ? undefined : summarise(source, ts.SyntaxKind, jsxFactory),
		};
	}

	function link(config: string, files: readonly string[], members: ReadonlySet<string>): void {
		const compilerOptions = options.get(config) ?? {};
		const cache = ts.createModuleResolutionCache(dirname(config), name => name, compilerOptions);
		const modes = [undefined, ts.ModuleKind.CommonJS, ts.ModuleKind.ESNext];
		for (const file of files) {
			const reading = remembered(readings, file, () => read(file));
			const resolve = (name: string, mode: number | undefined) =>
				ts.resolveModuleName(name, file, compilerOptions, ts.sys, cache, undefined, mode).resolvedModule;
			const resolved = reading.specifiers.map(name =>
				modes.map(mode => resolve(name, mode)?.resolvedFileName).filter(target => target !== undefined),
			);
			// An import of a referenced project can lead to its build output, or nowhere until it is built.
			const isKnown = (targets: string[]) => targets.some(target => members.has(target) || isInstalled(target));
			const isOpaque = resolved.some(
				targets => !isKnown(targets) && (targets.length > 0 || hasReferences.get(config)),
			);
			const targets = new Map(reading.specifiers.map((name, index) => [name, [...new Set(resolved[index])]]));
			graphs.get(config)?.set(file, {...reading, imports: [...new Set(resolved.flat())], targets, isOpaque});
		}
	}

	return {
		/** Call before tsserver hears of the round's changes. */
		beginRound(installation: string, changes: readonly FileChange[]) {
			lookups.forget(changes);
			ts ??= createRequire(import.meta.url)(installation);
			emit ??= declarationEmitter(ts);
			roundStart = Date.now() + 1;
		},
		readConfig(config: string) {
			const parsed = parseTsconfig(ts, config);
			options.set(config, parsed?.options ?? {});
			hasReferences.set(config, !!parsed?.projectReferences?.length);
			// tsserver tells only of errors in the config itself.
			const errorsIn = (base: string) =>
				(parsed?.errors ?? [])
					.filter(({file}) => file?.fileName === base)
					.map(({file, start = 0, code, messageText}) => {
						const message = ts.flattenDiagnosticMessageText(messageText, '\n');
						return tsDiagnostic(message, code, 1, file?.getLineAndCharacterOfPosition(start));
					});
			const bases = parsed?.options.configFile?.extendedSourceFiles ?? [];
			const baseErrors = new Map(bases.map(base => [base, base === config ? [] : errorsIn(base)]));
			return {files: parsed?.fileNames ?? [], baseErrors};
		},
		newLookups: () =>
			lookups.findNew(
				Array.from(members, ([home, files]) => {
					const compilerOptions = options.get(home) ?? {};
					const placesTried = tracingResolver(ts, dirname(home), compilerOptions);
					return {home, members: files, options: compilerOptions, placesTried};
				}),
			),
		emit: (...values: Parameters<Emit>) => emit(...values),
		/** Builds the graphs anew from each config's files. Of those read before, only `changed` are read again. */
		linkAll(programs: Map<string, string[]>, changed: readonly string[]): void {
			for (const file of changed) readings.delete(file);
			graphs.clear();
			members = new Map(Array.from(programs, ([config, files]) => [config, new Set(files)]));
			for (const [config, files] of programs) {
				graphs.set(config, new Map());
				const own = files.filter(file => !isInstalled(file));
				link(config, own, new Set(files));
			}
		},
		graphs: () => Array.from(graphs.values(), graph => plainGraph(graph)),
		/** The other files that can see these edits. */
		affectedBy(edited: readonly string[]): string[] | 'everything' {
			const changed = new Map<string, string[]>();
			const declares = [...options.values()].some(each => each.declaration || each.composite);
			let wasGlobal = false;
			for (const file of edited) {
				const before = readings.get(file);
				const now = read(file);
				readings.set(file, now);
				for (const [config, graph] of graphs) if (graph.has(file)) link(config, [file], new Set(graph.keys()));
				wasGlobal ||= !before || before.isGlobal !== now.isGlobal;
				const isWide = declares && losesExport(before?.summary, now.summary);
				changed.set(file, isWide ? [WHOLE] : changedExports(before?.summary, now.summary, DEPTHS.inferring));
			}
			const reached = Array.from(graphs.values(), graph =>
				affectedFiles(graph, new Map([...changed].filter(([file]) => graph.has(file))), lookups.importedByPackages),
			);
			return wasGlobal || reached.includes('everything') ? 'everything' : reached.flatMap(files => [...files]);
		},
	};
}

export type SyntaxMethods = ReturnType<typeof syntaxMethods>;

serveCalls(syntaxMethods);
