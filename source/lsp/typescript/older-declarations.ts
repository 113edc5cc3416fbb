/** Writes a package's declarations into memory with TypeScript 5 or 6. tsserver will not, where `noEmit` is set. */
import type {SourceFile} from 'typescript/ast';
import {isInstalled} from '../project-files.js';
import {type Compiler, parseConfig} from './older-compiler.js';
import type {Emit} from './stale-builds.js';

const DECLARATIONS_ONLY = {
	noEmit: false,
	noEmitOnError: false,
	declaration: true,
	declarationMap: false,
	emitDeclarationOnly: true,
	outFile: undefined,
};

export class OlderDeclarations {
	/** By config, since parsing is most of the work and depends on the options. */
	readonly #parsed = new Map<string, {options: string; files: Map<string, SourceFile>}>();

	constructor(private readonly ts: Compiler) {}

	emit(config: string, sources: string[], shown: ReadonlyMap<string, string>): Awaited<ReturnType<Emit>> {
		const {ts} = this;
		const parsed = parseConfig(ts, config);
		if (!parsed || parsed.errors.length > 0) return undefined;
		const options = {...parsed.options, ...DECLARATIONS_ONLY};
		const known = this.#parsed.get(config);
		const cache =
			known?.options === JSON.stringify(options) ? known : {options: JSON.stringify(options), files: new Map()};
		this.#parsed.set(config, cache);

		const host = ts.createCompilerHost(options);
		const {getSourceFile} = host;
		host.readFile = file => shown.get(file) ?? ts.sys.readFile(file);
		host.getSourceFile = (file, ...rest) => {
			const earlier = cache.files.get(file);
			// A change among installed packages brings a new thread.
			if (earlier && (isInstalled(file) || earlier.text === host.readFile(file))) return earlier;
			const source = getSourceFile(file, ...rest);
			if (source) cache.files.set(file, source);
			return source;
		};
		const {fileNames: rootNames, projectReferences} = parsed;
		const program = ts.createProgram({rootNames, options, host, projectReferences});
		const texts = new Map<string, string>();
		for (const file of sources) {
			const source = program.getSourceFile(file);
			const write = (name: string, text: string) => name.endsWith('ts') && texts.set(file, text);
			if (!source || program.emit(source, write, undefined, true).emitSkipped || !texts.has(file)) return undefined;
		}
		return {texts, members: program.getSourceFiles().map(({fileName}) => fileName)};
	}
}
