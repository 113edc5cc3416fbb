/** The parts of @angular/compiler-cli that sidelight uses, and how they are loaded. */
import {createRequire} from 'node:module';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import type TypeScript from 'typescript-6';

export interface NgCompiler {
	getOptionDiagnostics(): TypeScript.Diagnostic[];
	/** Private, and the only way to those in an external template without checking every type. */
	getNonTemplateDiagnostics(): TypeScript.Diagnostic[];
	/** Private. Adds the link that ends some messages. */
	addMessageTextDetails(diagnostics: TypeScript.Diagnostic[]): TypeScript.Diagnostic[];
	getDiagnosticsForFile(source: TypeScript.SourceFile, optimizeFor: number): TypeScript.Diagnostic[];
	getResourceDependencies(source: TypeScript.SourceFile): string[];
	/** Once a template has been checked, this has each script's templates as TypeScript, in a file beside it. */
	getCurrentProgram(): TypeScript.Program;
}

export interface NgProgram {
	compiler: NgCompiler;
	getTsProgram(): TypeScript.Program;
}

export interface NgConfig {
	rootNames: string[];
	options: TypeScript.CompilerOptions;
	errors: TypeScript.Diagnostic[];
}

export interface CompilerCli {
	ts: typeof TypeScript;
	OptimizeFor: {WholeProgram: number};
	readConfiguration(config: string): NgConfig;
	NgtscProgram: new (
		rootNames: string[],
		options: TypeScript.CompilerOptions,
		host: TypeScript.CompilerHost & {getModifiedResourceFiles(): Set<string>},
		oldProgram?: NgProgram,
	) => NgProgram;
}

export async function loadCompiler(folder: string): Promise<CompilerCli> {
	const require = createRequire(join(folder, 'package.json'));
	const cli = await import(pathToFileURL(require.resolve('@angular/compiler-cli')).href);
	return {...cli, ts: require('typescript')};
}
