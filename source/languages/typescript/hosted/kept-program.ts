/** One compilation's program in TypeScript 5 or 6, made anew from the last one after each change. Paths are absolute. */
import type TypeScript from 'typescript-6';
import {isInstalled} from '../../../checks/files/disk.js';
import type {FileChange} from '../../../checks/servers/adapter.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {remembered} from '../../../system/collections.js';
import type {Compilation} from '../config-chain.js';
import {CATEGORY_SEVERITIES, isShown, lacksExport, tsDiagnostic} from '../findings.js';
import {ProgramReach} from '../reach/program-reach.js';

export interface ProgramMaker {
	ts: typeof TypeScript;
	/** The extensions of the files that are compiled besides scripts, with the dot. */
	extensions: readonly string[];
	/** The texts that stand in for files on disk. */
	documents?: ReadonlyMap<string, string>;
	/** Each function that this gives remembers where imports lead. */
	newCreateProgram(): (options: TypeScript.CreateProgramOptions) => TypeScript.Program;
}

export class KeptProgram {
	readonly reach: ProgramReach;
	/** The files that can have errors: the sources and the configs. */
	files: string[] = [];
	#program: TypeScript.Program | undefined;
	#create: ((oldProgram?: TypeScript.Program) => TypeScript.Program) | undefined;
	/** Where errors with no file are shown, and then the other configs with errors. */
	#configs: string[] = [];
	readonly #sources = new Map<string, TypeScript.SourceFile | undefined>();
	readonly #withProblems = new Map<string, LspDiagnostic[]>();

	constructor(
		private readonly maker: ProgramMaker,
		private readonly compilation: Compilation,
	) {
		this.reach = new ProgramReach(maker.ts.SyntaxKind);
	}

	has(file: string): boolean {
		return this.reach.has(file);
	}

	/** Returns the files to check again. */
	advance(changes: readonly FileChange[]): string[] {
		const cameOrWent = changes.some(({kind}) => kind !== 'changed');
		const isEdited = changes.some(({path}) => this.#sources.has(path));
		for (const {path} of changes) this.#sources.delete(path);
		if (this.#program && !cameOrWent && !isEdited) return [];
		const kept = cameOrWent ? undefined : this.#create;
		this.#create = kept ?? this.#load();
		const program = this.#create(kept && this.#program);
		this.#program = program;

		const {skipLibCheck} = program.getCompilerOptions();
		const isChecked = (source: TypeScript.SourceFile) =>
			!program.isSourceFileDefaultLibrary(source) &&
			!(isInstalled(source.fileName) && skipLibCheck && source.isDeclarationFile);
		const before = new Set(this.files);
		const sources = program.getSourceFiles().filter(isChecked);
		this.files = [...sources.map(({fileName}) => fileName), ...this.#configs];
		const affected = this.reach.advance(program);
		if (affected === 'everything') return this.files;
		// The wording of a failed import depends on files and names that the import does not reach.
		const reworded = [...this.#withProblems]
			.filter(([, found]) => cameOrWent || lacksExport(found))
			.map(([file]) => file);
		return [...affected, ...reworded, ...this.files.filter(file => !before.has(file)), ...this.#configs];
	}

	diagnosticsOf(file: string): LspDiagnostic[] {
		const found = this.#ask(file)
			.map(each => this.#converted(each))
			.filter(isShown);
		if (found.length > 0) this.#withProblems.set(file, found);
		else this.#withProblems.delete(file);
		return found;
	}

	#ask(file: string): TypeScript.Diagnostic[] {
		const program = this.#program;
		if (!program) return [];
		const general = this.#configs.includes(file)
			? [
					...program.getConfigFileParsingDiagnostics(),
					...program.getOptionsDiagnostics(),
					...program.getGlobalDiagnostics(),
				]
			: [];
		const found = general.filter(each => (each.file?.fileName ?? this.#configs[0]) === file);
		const source = program.getSourceFile(file);
		if (!source) return found;
		const {declaration, composite} = program.getCompilerOptions();
		found.push(...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source));
		// As for the command, declarations are only looked at in code that has no other error.
		return found.length === 0 && (declaration || composite)
			? [...program.getDeclarationDiagnostics(source)]
			: found;
	}

	#converted({file, start = 0, length = 0, messageText, code, category}: TypeScript.Diagnostic): LspDiagnostic {
		const at = (offset: number) => file?.getLineAndCharacterOfPosition(offset);
		const message = this.maker.ts.flattenDiagnosticMessageText(messageText, '\n');
		return tsDiagnostic(message, code, CATEGORY_SEVERITIES[category], at(start), at(start + length));
	}

	#parse(config: string, given?: TypeScript.CompilerOptions): TypeScript.ParsedCommandLine | undefined {
		const {ts, extensions} = this.maker;
		const host = {...ts.sys, onUnRecoverableConfigFileDiagnostic() {}};
		const extra = extensions.map(extension => ({
			extension,
			isMixedContent: true,
			scriptKind: ts.ScriptKind.Deferred,
		}));
		return ts.getParsedCommandLineOfConfigFile(
			config,
			{...given, allowNonTsExtensions: true},
			host,
			undefined,
			undefined,
			extra,
		);
	}

	#load(): (oldProgram?: TypeScript.Program) => TypeScript.Program {
		const {ts} = this.maker;
		const {config, words} = this.compilation;
		const given = ts.parseCommandLine(words);
		const parsed = config
			? this.#parse(config, given.options)
			: {...given, options: {...given.options, allowNonTsExtensions: true}, errors: []};
		if (!parsed) throw new Error(`${config} cannot be read`);
		const {options, fileNames: rootNames, projectReferences} = parsed;
		const configFileParsingDiagnostics = [...given.errors, ...ts.getConfigFileParsingDiagnostics(parsed)];
		const home = config ?? rootNames[0] ?? '';
		const withErrors = configFileParsingDiagnostics.map(({file}) => file?.fileName ?? home);
		this.#configs = [...new Set([home, ...withErrors])];

		const plain = ts.createCompilerHost(options);
		plain.readFile = file => this.maker.documents?.get(file) ?? ts.sys.readFile(file);
		const host = {
			...plain,
			getSourceFile: (...values: Parameters<typeof plain.getSourceFile>) =>
				remembered(this.#sources, values[0], () => plain.getSourceFile(...values)),
			getParsedCommandLine: (config: string) => this.#parse(config),
			// So that referenced projects need not be built.
			useSourceOfProjectReferenceRedirect: () => true,
		};
		const createProgram = this.maker.newCreateProgram();
		return oldProgram =>
			createProgram({
				rootNames,
				options,
				projectReferences,
				configFileParsingDiagnostics,
				host: {...host},
				oldProgram,
			});
	}
}
