/** One config's program in TypeScript 5 or 6, made anew from the last one after each change. Paths are absolute. */
import type TypeScript from 'typescript-6';
import {isInstalled} from '../../checks/files/disk.js';
import type {FileChange} from '../../checks/servers/adapter.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {remembered} from '../../system/collections.js';
import {isShown, lacksExport, tsDiagnostic} from '../typescript/findings.js';
import {ProgramReach} from '../typescript/reach/program-reach.js';

export interface ProgramMaker {
	ts: typeof TypeScript;
	/** The extensions of the files that are compiled besides scripts, with the dot. */
	extensions: readonly string[];
	/** Each function that this gives remembers where imports lead. */
	newCreateProgram(): (options: TypeScript.CreateProgramOptions) => TypeScript.Program;
}

/** By the compiler's category: warning, error, suggestion, message. */
const SEVERITIES = [2, 1, 4, 3];

export class KeptProgram {
	readonly reach: ProgramReach;
	/** The files that can have errors: the sources and the configs. */
	files: string[] = [];
	#program: TypeScript.Program | undefined;
	#create: ((oldProgram?: TypeScript.Program) => TypeScript.Program) | undefined;
	#configs: string[] = [];
	readonly #sources = new Map<string, TypeScript.SourceFile | undefined>();
	readonly #withProblems = new Map<string, LspDiagnostic[]>();

	constructor(
		private readonly maker: ProgramMaker,
		private readonly config: string,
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
		if (this.#configs.includes(file)) {
			const general = [
				...program.getConfigFileParsingDiagnostics(),
				...program.getOptionsDiagnostics(),
				...program.getGlobalDiagnostics(),
			];
			return general.filter(each => (each.file?.fileName ?? this.config) === file);
		}
		const source = program.getSourceFile(file);
		if (!source) return [];
		const {declaration, composite} = program.getCompilerOptions();
		const found = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
		// As for the command, declarations are only looked at in code that has no other error.
		return found.length === 0 && (declaration || composite)
			? [...program.getDeclarationDiagnostics(source)]
			: found;
	}

	#converted({file, start = 0, length = 0, messageText, code, category}: TypeScript.Diagnostic): LspDiagnostic {
		const at = (offset: number) => file?.getLineAndCharacterOfPosition(offset);
		const message = this.maker.ts.flattenDiagnosticMessageText(messageText, '\n');
		return tsDiagnostic(message, code, SEVERITIES[category], at(start), at(start + length));
	}

	#parse(config: string): TypeScript.ParsedCommandLine | undefined {
		const {ts, extensions} = this.maker;
		const host = {...ts.sys, onUnRecoverableConfigFileDiagnostic() {}};
		const extra = extensions.map(extension => ({
			extension,
			isMixedContent: true,
			scriptKind: ts.ScriptKind.Deferred,
		}));
		return ts.getParsedCommandLineOfConfigFile(
			config,
			{allowNonTsExtensions: true},
			host,
			undefined,
			undefined,
			extra,
		);
	}

	#load(): (oldProgram?: TypeScript.Program) => TypeScript.Program {
		const {ts} = this.maker;
		const parsed = this.#parse(this.config);
		if (!parsed) throw new Error(`${this.config} cannot be read`);
		const {options, fileNames: rootNames, projectReferences} = parsed;
		const configFileParsingDiagnostics = ts.getConfigFileParsingDiagnostics(parsed);
		const withErrors = configFileParsingDiagnostics.map(({file}) => file?.fileName ?? this.config);
		this.#configs = [...new Set([this.config, ...withErrors])];

		const plain = ts.createCompilerHost(options);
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
