/** The little of TypeScript 5's and 6's API that sidelight uses. */
import type {SourceFile, SyntaxKind} from 'typescript/ast';
import type {ResolvedProgram} from '../lookup-finder.js';

export type OlderCompilerOptions = ResolvedProgram['options'] & {
	jsxFactory?: string;
	declaration?: boolean;
	composite?: boolean;
};

interface ConfigError {
	file?: {fileName: string; getLineAndCharacterOfPosition(position: number): {line: number; character: number}};
	start?: number;
	code: number;
	messageText: unknown;
}

interface ParsedConfig {
	fileNames: string[];
	options: OlderCompilerOptions & {configFile?: {extendedSourceFiles?: string[]}};
	projectReferences?: {path: string}[];
	errors: ConfigError[];
}

interface Host {
	readFile(file: string): string | undefined;
	fileExists(file: string): boolean;
	directoryExists(folder: string): boolean;
}

interface CompilerHost extends Host {
	getSourceFile(file: string, ...rest: unknown[]): SourceFile | undefined;
}

interface Program {
	getSourceFile(file: string): SourceFile | undefined;
	getSourceFiles(): SourceFile[];
	emit(
		source: SourceFile,
		write: (name: string, text: string) => void,
		cancellation: undefined,
		onlyDeclarations: true,
	): {emitSkipped: boolean};
}

type Resolving = [name: string, from: string, options: object, host: object];

export interface Compiler {
	SyntaxKind: typeof SyntaxKind;
	ScriptTarget: {Latest: number};
	ModuleKind: {CommonJS: number; ESNext: number};
	sys: Host;
	createSourceFile(name: string, text: string, target: number, setParents: true): SourceFile;
	createCompilerHost(options: object): CompilerHost;
	createProgram(setup: {
		rootNames: string[];
		options: object;
		host: CompilerHost;
		projectReferences?: object[];
	}): Program;
	flattenDiagnosticMessageText(text: unknown, newLine: string): string;
	getParsedCommandLineOfConfigFile(config: string, extra: object, host: object): ParsedConfig | undefined;
	createModuleResolutionCache(folder: string, canonical: (name: string) => string, options: object): object;
	resolveModuleName(...values: [...Resolving, cache: object, _: undefined, mode?: number]): {
		resolvedModule?: {resolvedFileName: string};
	};
	resolveTypeReferenceDirective(...values: Resolving): unknown;
}

export const parseTsconfig = (ts: Compiler, config: string): ParsedConfig | undefined =>
	ts.getParsedCommandLineOfConfigFile(config, {}, {...ts.sys, onUnRecoverableConfigFileDiagnostic() {}});

/** Only a program lists a file's imports, so the file is put into one that holds nothing else. */
export function parseWithImports(ts: Compiler, file: string): SourceFile {
	const source = ts.createSourceFile(file, ts.sys.readFile(file) ?? '', ts.ScriptTarget.Latest, true);
	const options = {noResolve: true, noLib: true, types: [], allowJs: true, allowNonTsExtensions: true};
	const withoutDisk = {getSourceFile: () => source, fileExists: () => false, directoryExists: () => false};
	ts.createProgram({rootNames: [file], options, host: {...ts.createCompilerHost(options), ...withoutDisk}});
	return source;
}

/** Resolves as the compiler does, and gives each place that it had to ask the disk about. */
export function tracingResolver(
	ts: Compiler,
	folder: string,
	options: OlderCompilerOptions,
): ResolvedProgram['placesTried'] {
	let cache: object | undefined;
	let places: string[] = [];
	const noting =
		<Answer>(ask: (path: string) => Answer) =>
		(path: string) => {
			places.push(path.replace(/(?<=.)\/$/, ''));
			return ask(path);
		};
	const host = {...ts.sys, fileExists: noting(ts.sys.fileExists), directoryExists: noting(ts.sys.directoryExists)};
	return ({kind, name, from}) => {
		// Most rounds ask nothing.
		cache ??= ts.createModuleResolutionCache(folder, name => name, options);
		places = [];
		if (kind === 'types') ts.resolveTypeReferenceDirective(name, from, options, host);
		for (const mode of kind === 'module' ? [ts.ModuleKind.CommonJS, ts.ModuleKind.ESNext] : []) {
			ts.resolveModuleName(name, from, options, host, cache, undefined, mode);
		}
		return places;
	};
}
