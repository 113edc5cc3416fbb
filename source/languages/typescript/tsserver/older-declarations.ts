/** Writes a package's declarations into memory with TypeScript 5 or 6. tsserver will not, where `noEmit` is set. */
import type {SourceFile} from 'typescript/ast';
import {isInstalled} from '../../../checks/files/disk.js';
import {remembered} from '../../../system/collections.js';
import type {Emit} from '../stale-builds.js';
import {type Compiler, parseTsconfig} from './older-compiler.js';

const DECLARATIONS_ONLY = {
	noEmit: false,
	noEmitOnError: false,
	declaration: true,
	declarationMap: false,
	emitDeclarationOnly: true,
	outFile: undefined,
};

export function declarationEmitter(ts: Compiler) {
	/** Parsed files are kept by config, since parsing is most of the work and depends on the options. */
	const parsedFiles = new Map<string, {options: string; files: Map<string, SourceFile>}>();

	return (...[config, sources, shown]: Parameters<Emit>): Awaited<ReturnType<Emit>> => {
		const parsed = parseTsconfig(ts, config);
		if (!parsed || parsed.errors.length > 0) return undefined;
		const options = {...parsed.options, ...DECLARATIONS_ONLY};
		if (parsedFiles.get(config)?.options !== JSON.stringify(options)) parsedFiles.delete(config);
		const {files} = remembered(parsedFiles, config, () => ({options: JSON.stringify(options), files: new Map()}));

		const host = ts.createCompilerHost(options);
		const {getSourceFile} = host;
		host.readFile = file => shown.get(file) ?? ts.sys.readFile(file);
		host.getSourceFile = (file, ...rest) => {
			const earlier = files.get(file);
			// A change among installed packages brings a new thread.
			if (earlier && (isInstalled(file) || earlier.text === host.readFile(file))) return earlier;
			const source = getSourceFile(file, ...rest);
			if (source) files.set(file, source);
			return source;
		};
		const {fileNames: rootNames, projectReferences} = parsed;
		const program = ts.createProgram({rootNames, options, host, projectReferences});
		const texts = new Map<string, string>();
		for (const file of sources) {
			const source = program.getSourceFile(file);
			const write = (name: string, text: string) => {
				if (name.endsWith('ts')) texts.set(file, text);
			};
			const emitted = source && program.emit(source, write, undefined, true);
			if (!emitted || emitted.emitSkipped || !texts.has(file)) return undefined;
		}
		return {texts, members: program.getSourceFiles().map(({fileName}) => fileName)};
	};
}
