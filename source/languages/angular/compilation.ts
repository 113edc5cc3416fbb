/**
 * One config's Angular compilation, made from the last one after each change, as `ngc --watch` makes it.
 * Invariant: a script's templates are spared only if neither Angular nor a change of types concerns them.
 */
import {isDeepStrictEqual} from 'node:util';
import type TypeScript from 'typescript-6';
import {isInstalled} from '../../checks/files/disk.js';
import type {FileChange} from '../../checks/servers/adapter.js';
import {remembered} from '../../system/collections.js';
import {ProgramReach} from '../typescript/reach/program-reach.js';
import type {CompilerCli, NgCompiler, NgConfig, NgProgram} from './compiler.js';
import {findingOf, type NgFinding} from './findings.js';

export type SourceCache = Map<string, TypeScript.SourceFile | undefined>;

/** With this error the compiler gives up on all templates, and would try again for each one that it is asked about. */
const CANNOT_IMPORT = 'NG3004';
const GENERATED = /\.ngtypecheck\.ts$/;

const templatesOf = (script: string) => script.replace(/\.tsx?$/, '.ngtypecheck.ts');

export class NgCompilation {
	/** The scripts and their templates. Paths are absolute. */
	files: string[] = [];
	#reach: ProgramReach | undefined;
	#settings: NgConfig | undefined;
	#program: NgProgram | undefined;
	/** What is wrong with the config or with decorators, rather than with the types in a template. */
	#structural: NgFinding[] = [];
	readonly #byScript = new Map<string, NgFinding[]>();
	readonly #sources: SourceCache = new Map();
	/** The templates and styles that have been read. */
	readonly #resources = new Set<string>();

	/** `installed` is shared between compilations, since most of each is the same packages. */
	constructor(
		private readonly cli: CompilerCli,
		private readonly config: string,
		private readonly installed: SourceCache,
	) {}

	get findings(): NgFinding[] {
		return [...this.#structural, ...[...this.#byScript.values()].flat()];
	}

	/** Whether the file is compiled, as imported JSON is. */
	has(file: string): boolean {
		return !!this.#sources.get(file);
	}

	/** Returns whether it has built on the last compilation. */
	advance(changes: readonly FileChange[]): boolean {
		const own = changes.filter(({path, kind}) => kind !== 'changed' || this.has(path) || this.#resources.has(path));
		if (own.length === 0) return false;
		// Angular does not notice all that a module's edit does to its components, such as a change of `schemas`.
		const mayBeModule = (file: string) => this.#sources.get(file)?.text.includes('NgModule');
		const isWide = own.some(({path, kind}) => kind !== 'changed' || mayBeModule(path));
		const edited = new Set(own.map(({path}) => path));
		for (const file of edited) this.#sources.delete(file);
		const isBuiltOn = !isWide && !!this.#program && this.#compile(edited);
		if (!isBuiltOn) this.compileAfresh();
		return isBuiltOn;
	}

	/** Keeps only the syntax trees. */
	compileAfresh(): void {
		this.#settings = undefined;
		this.#program = undefined;
		this.#reach = undefined;
		this.#byScript.clear();
		this.#compile(new Set());
	}

	/** Returns false if the last compilation turns out to be no good to build on. */
	#compile(edited: Set<string>): boolean {
		const old = this.#program;
		const before = old?.compiler.getCurrentProgram();
		this.#settings ??= this.cli.readConfiguration(this.config);
		const {rootNames, options, errors} = this.#settings;
		// TypeScript lists the config's errors, and with any of them `ngc` goes no further.
		if (errors[0]) throw new Error(this.cli.ts.flattenDiagnosticMessageText(errors[0].messageText, '\n'));
		const program = new this.cli.NgtscProgram(rootNames, options, this.#host(options, edited), old);
		const {compiler} = program;
		this.#program = program;

		const structural = this.#structuralFindings(compiler);
		// A component with such an error is not checked, and would keep the results of its last check.
		const codesOf = (found: NgFinding[]) => found.map(({file, diagnostic}) => [file, diagnostic.code]);
		if (old && !isDeepStrictEqual(codesOf(structural), codesOf(this.#structural))) return false;
		this.#structural = structural;

		const isScript = ({fileName, isDeclarationFile}: TypeScript.SourceFile) =>
			!isDeclarationFile && !GENERATED.test(fileName);
		const scripts = program.getTsProgram().getSourceFiles().filter(isScript);
		const resources = scripts.flatMap(script => compiler.getResourceDependencies(script));
		this.files = [
			...scripts.map(({fileName}) => fileName),
			...resources.filter(file => /\.(html|svg)$/.test(file)),
		];
		this.#checkTemplates(compiler, scripts, before);
		return true;
	}

	#structuralFindings(compiler: NgCompiler): NgFinding[] {
		const all = [...compiler.getOptionDiagnostics(), ...compiler.getNonTemplateDiagnostics()];
		return compiler.addMessageTextDetails(all).map(each => findingOf(this.cli.ts, each, this.config));
	}

	#checkTemplates(compiler: NgCompiler, scripts: TypeScript.SourceFile[], before?: TypeScript.Program): void {
		const check = (script: TypeScript.SourceFile) => {
			const found = compiler
				.getDiagnosticsForFile(script, this.cli.OptimizeFor.WholeProgram)
				.map(each => findingOf(this.cli.ts, each, this.config))
				.filter(each => !this.#structural.some(other => isDeepStrictEqual(each, other)));
			this.#byScript.set(script.fileName, found);
			return found;
		};
		const names = new Set(scripts.map(({fileName}) => fileName));
		for (const file of this.#byScript.keys()) if (!names.has(file)) this.#byScript.delete(file);
		const [first, ...others] = scripts;
		if (!first) return;
		// The first question makes the compiler turn the templates into TypeScript.
		const fatal = check(first).filter(({diagnostic}) => diagnostic.code === CANNOT_IMPORT);
		if (fatal.length > 0) {
			this.#byScript.clear();
			this.#byScript.set(first.fileName, fatal);
			this.#program = undefined;
			return;
		}

		const now = compiler.getCurrentProgram();
		this.#reach ??= new ProgramReach(this.cli.ts.SyntaxKind);
		const reached = this.#reach.advance(now);
		const isAffected = (file: string) =>
			reached === 'everything' || reached.has(file) || now.getSourceFile(file) !== before?.getSourceFile(file);
		for (const script of others) {
			if (isAffected(script.fileName) || isAffected(templatesOf(script.fileName))) check(script);
		}
	}

	#host(options: TypeScript.CompilerOptions, edited: Set<string>) {
		const plain = this.cli.ts.createCompilerHost(options);
		const getSourceFile: typeof plain.getSourceFile = (file, version, ...rest) => {
			const read = () => plain.getSourceFile(file, version, ...rest);
			const isShared = isInstalled(file) && /\.d\.[cm]?ts$/.test(file);
			if (isShared) return remembered(this.installed, JSON.stringify([file, version]), read);
			return remembered(this.#sources, file, read);
		};
		const readFile = (file: string) => {
			this.#resources.add(file);
			return plain.readFile(file);
		};
		return {...plain, getSourceFile, readFile, getModifiedResourceFiles: () => edited};
	}
}
