/**
 * Reads the command line of tsc, tsgo and vue-tsc, whose flags ignore case and may be followed by `true` or `false`.
 * Invariant: a flag that is not known to be harmless is passed on to the compiler.
 */
import {resolve} from 'node:path';

const listOf = (names: string) => names.toLowerCase().split(/\s+/);

const SHORT: Record<string, string> = {p: 'project', b: 'build', d: 'declaration', t: 'target', m: 'module'};
const WITH_PATHS = listOf('baseUrl rootDir rootDirs typeRoots outFile');
const WITH_VALUE = listOf(`project target module lib jsx moduleResolution moduleDetection types moduleSuffixes
	customConditions jsxFactory jsxFragmentFactory jsxImportSource reactNamespace maxNodeModuleJsDepth ignoreDeprecations
	importsNotUsedAsValues`);
const HARMLESS_WITH_VALUE = listOf(`outDir declarationDir tsBuildInfoFile sourceRoot mapRoot newLine locale
	generateCpuProfile generateTrace pprofDir checkers builders watchFile watchDirectory fallbackPolling excludeDirectories
	excludeFiles`);
const HARMLESS = listOf(`noEmit noEmitOnError noEmitHelpers emitDeclarationOnly emitBOM declarationMap sourceMap
	inlineSourceMap inlineSources removeComments preserveConstEnums stripInternal incremental i watch w
	preserveWatchOutput synchronousWatchDirectory assumeChangesOnlyAffectDirectDependencies pretty noErrorTruncation
	listFiles listEmittedFiles explainFiles traceResolution diagnostics extendedDiagnostics verbose v force f
	stopBuildOnErrors singleThreaded quiet q ignoreConfig`);
const CHECKS_NOTHING = listOf('clean dry showConfig listFilesOnly noCheck all h');

export interface TscArguments {
	/** With `--build`, the positionals are projects. */
	isBuild: boolean;
	checksNothing: boolean;
	project: string | undefined;
	positionals: string[];
	/** The flags that can change the result, as the compiler's options. */
	options: {name: string; value: string}[];
	/** Files of further arguments. */
	unfollowed: string[];
}

/** `folder` is where the command runs. It is absolute, and so are the paths in the result. */
export function readTscArguments(args: readonly string[], folder: string): TscArguments {
	const read: TscArguments = {
		isBuild: false,
		checksNothing: /^-v$/.test(args.join()),
		project: undefined,
		positionals: [],
		options: [],
		unfollowed: [],
	};
	const words = [...args];
	for (let word = words.shift(); word !== undefined; word = words.shift()) {
		if (!word.startsWith('-')) {
			if (word.startsWith('@')) read.unfollowed.push(word);
			else read.positionals.push(resolve(folder, word));
			continue;
		}
		const written = word.replace(/^--?/, '').toLowerCase();
		const name = SHORT[written] ?? written;
		const takesValue = [WITH_PATHS, WITH_VALUE, HARMLESS_WITH_VALUE].some(names => names.includes(name));
		const value = (takesValue || /^(true|false|null)$/.test(words[0] ?? '') ? words.shift() : 'true') ?? '';
		const asPaths = () => value.replace(/[^,]+/g, path => resolve(folder, path));
		if (name === 'build') read.isBuild = true;
		else if (name === 'project') read.project = resolve(folder, value);
		else if (CHECKS_NOTHING.includes(name)) read.checksNothing ||= value === 'true';
		else if (!HARMLESS.includes(name) && !HARMLESS_WITH_VALUE.includes(name))
			read.options.push({name, value: WITH_PATHS.includes(name) && value !== 'null' ? asPaths() : value});
	}
	return read;
}
