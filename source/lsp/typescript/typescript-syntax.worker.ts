/**
 * Reads configs, imports and summaries with a project's own TypeScript 5 or 6, since tsserver tells none of them.
 * Paths are absolute.
 */

import {statSync} from 'node:fs';
import {createRequire} from 'node:module';
import {dirname} from 'node:path';
import type {SourceFile, SyntaxKind} from 'typescript/ast';
import {serveCalls} from '../../base/worker-calls.js';
import {plainGraph} from '../checking/import-graph.js';
import {isInstalled} from '../project-files.js';
import {affectedFiles, changedExports, type Module} from './name-flow.js';
import {DEPTHS, isGlobal, type Summary, summarise} from './summary.js';

interface ParsedConfig {
	fileNames: string[];
	options: {jsxFactory?: string};
	projectReferences?: {path: string}[];
}

/** The little of the older compiler's API that is used here. */
interface Compiler {
	SyntaxKind: typeof SyntaxKind;
	ScriptTarget: {Latest: number};
	ModuleKind: {CommonJS: number; ESNext: number};
	sys: {readFile(file: string): string | undefined};
	createSourceFile(name: string, text: string, target: number, setParents: true): SourceFile;
	getParsedCommandLineOfConfigFile(config: string, extra: object, host: object): ParsedConfig | undefined;
	createModuleResolutionCache(folder: string, canonical: (name: string) => string, options: object): object;
	resolveModuleName(
		...values: [
			name: string,
			from: string,
			options: object,
			host: object,
			cache: object,
			_: undefined,
			mode?: number,
		]
	): {resolvedModule?: {resolvedFileName: string}};
}

interface Reading {
	specifiers: string[];
	isGlobal: boolean;
	summary: Summary | undefined;
}

/** Finds more than the real imports, such as those in comments, which can only add importers. */
const SPECIFIER = /\b(?:from|import|require)(?:\s|\(|\/\*.*?\*\/|\/\/.*\n)*['"`]([^'"`\n]+)/g;

function syntaxMethods() {
	let ts: Compiler;
	let roundStart = 0;
	const options = new Map<string, ParsedConfig['options']>();
	const withReferences = new Set<string>();
	const readings = new Map<string, Reading>();
	const graphs = new Map<string, Map<string, Module>>();

	function read(file: string): Reading {
		const text = ts.sys.readFile(file) ?? '';
		const source = file.endsWith('.json')
			? undefined
			: ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
		// tsserver may have read an earlier text of a file that has changed during the round, so it gets no summary.
		const isUnsteady = (statSync(file, {throwIfNoEntry: false})?.ctimeMs ?? 0) > roundStart;
		const jsxFactory = [...options.values()].find(each => each.jsxFactory)?.jsxFactory;
		return {
			specifiers: source ? [...new Set(Array.from(text.matchAll(SPECIFIER), ([, name = '']) => name))] : [],
			isGlobal: !!source && isGlobal(source),
			summary: source && !isUnsteady ? summarise(source, ts.SyntaxKind, jsxFactory) : undefined,
		};
	}

	function link(config: string, files: readonly string[], members: ReadonlySet<string>): void {
		const compilerOptions = options.get(config) ?? {};
		const cache = ts.createModuleResolutionCache(dirname(config), name => name, compilerOptions);
		const modes = [undefined, ts.ModuleKind.CommonJS, ts.ModuleKind.ESNext];
		for (const file of files) {
			const reading = readings.get(file) ?? read(file);
			readings.set(file, reading);
			const resolve = (name: string, mode: number | undefined) =>
				ts.resolveModuleName(name, file, compilerOptions, ts.sys, cache, undefined, mode).resolvedModule;
			const resolved = reading.specifiers.map(name =>
				modes.flatMap(mode => resolve(name, mode)?.resolvedFileName ?? []),
			);
			// An import of a referenced project can lead to its build output, or nowhere until it is built.
			const isKnown = (targets: string[]) => targets.some(target => members.has(target) || isInstalled(target));
			const isOpaque = resolved.some(
				targets => !isKnown(targets) && (targets.length > 0 || withReferences.has(config)),
			);
			const targets = new Map(reading.specifiers.map((name, index) => [name, [...new Set(resolved[index])]]));
			graphs.get(config)?.set(file, {...reading, imports: [...new Set(resolved.flat())], targets, isOpaque});
		}
	}

	return {
		/** Call before tsserver hears of the round's changes. */
		beginRound(installation: string) {
			ts ??= createRequire(import.meta.url)(installation);
			roundStart = Date.now() + 1;
		},
		readConfig(config: string) {
			const host = {...ts.sys, onUnRecoverableConfigFileDiagnostic() {}};
			const parsed = ts.getParsedCommandLineOfConfigFile(config, {}, host);
			const references = (parsed?.projectReferences ?? []).map(({path}) => ({path}));
			options.set(config, parsed?.options ?? {});
			withReferences[references.length > 0 ? 'add' : 'delete'](config);
			return {files: parsed?.fileNames ?? [], references};
		},
		/** Builds the graphs anew from each config's files. Of those read before, only `changed` are read again. */
		linkAll(programs: Map<string, string[]>, changed: readonly string[]): void {
			for (const file of changed) readings.delete(file);
			graphs.clear();
			for (const [config, files] of programs) {
				graphs.set(config, new Map());
				link(
					config,
					files.filter(file => !isInstalled(file)),
					new Set(files),
				);
			}
		},
		graphs: () => Array.from(graphs.values(), graph => plainGraph(graph)),
		/** The other files that can see these edits. */
		affectedBy(edited: readonly string[]): string[] | 'everything' {
			const changed = new Map<string, string[]>();
			let wasGlobal = false;
			for (const file of edited) {
				const [before, now] = [readings.get(file), read(file)];
				readings.set(file, now);
				for (const [config, graph] of graphs) if (graph.has(file)) link(config, [file], new Set(graph.keys()));
				wasGlobal ||= !before || before.isGlobal;
				changed.set(file, changedExports(before?.summary, now.summary, DEPTHS.inferring));
			}
			const reached = Array.from(graphs.values(), graph =>
				affectedFiles(graph, new Map([...changed].filter(([file]) => graph.has(file)))),
			);
			return wasGlobal || reached.includes('everything') ? 'everything' : reached.flatMap(files => [...files]);
		},
	};
}

export type SyntaxMethods = ReturnType<typeof syntaxMethods>;

serveCalls(syntaxMethods);
