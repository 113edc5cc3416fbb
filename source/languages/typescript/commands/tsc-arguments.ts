/**
 * Reads the command line of tsc, tsgo and vue-tsc, whose flags ignore case and may be followed by `true` or `false`.
 * Invariant: a flag that is not known to be harmless is passed on to the compiler.
 */
import {resolve} from 'node:path';

const listOf = (names: string) => names.toLowerCase().split(/\s+/);

const SHORT: Record<string, string> = {
	p: 'project',
	b: 'build',
	d: 'declaration',
	i: 'incremental',
	t: 'target',
	m: 'module',
};
const WITH_PATHS = listOf('baseUrl rootDir rootDirs typeRoots outDir outFile declarationDir tsBuildInfoFile');
const WITH_VALUE = listOf(`project target module lib jsx moduleResolution moduleDetection types moduleSuffixes
	customConditions jsxFactory jsxFragmentFactory jsxImportSource reactNamespace maxNodeModuleJsDepth ignoreDeprecations
	importsNotUsedAsValues sourceRoot mapRoot newLine locale generateCpuProfile generateTrace pprofDir checkers builders
	watchFile watchDirectory fallbackPolling excludeDirectories excludeFiles`);
const ABOUT_EMIT =
	listOf(`noEmit noEmitOnError noEmitHelpers emitDeclarationOnly emitBOM declarationMap declarationDir
	outDir outFile sourceMap inlineSourceMap inlineSources sourceRoot mapRoot newLine removeComments preserveConstEnums
	stripInternal incremental tsBuildInfoFile`);
const ABOUT_THE_RUN =
	listOf(`watch w preserveWatchOutput watchFile watchDirectory fallbackPolling excludeDirectories
	excludeFiles synchronousWatchDirectory assumeChangesOnlyAffectDirectDependencies pretty locale noErrorTruncation
	listFiles listEmittedFiles explainFiles traceResolution diagnostics extendedDiagnostics generateCpuProfile
	generateTrace pprofDir verbose v force f stopBuildOnErrors checkers builders singleThreaded quiet q ignoreConfig`);
const CHECKS_NOTHING = listOf('clean dry showConfig listFilesOnly noCheck all h');

export interface TscArguments {
	/** With `--build`, the positionals are projects. */
	isBuild: boolean;
	checksNothing: boolean;
	project: string | undefined;
	positionals: string[];
	/** The compiler's options. One about emit changes no result by itself, though others may need it. */
	options: {name: string; value: string; isAboutEmit: boolean}[];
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
		const takesValue = WITH_PATHS.includes(name) || WITH_VALUE.includes(name);
		const given = (takesValue || /^(true|false|null)$/.test(words[0] ?? '') ? words.shift() : 'true') ?? '';
		const isPath = WITH_PATHS.includes(name) && given !== 'null';
		const value = isPath
			? given
					.split(',')
					.map(path => resolve(folder, path))
					.join()
			: given;
		if (name === 'build') read.isBuild = true;
		else if (name === 'project') read.project = resolve(folder, value);
		else if (CHECKS_NOTHING.includes(name)) read.checksNothing ||= value === 'true';
		else if (!ABOUT_THE_RUN.includes(name))
			read.options.push({name, value, isAboutEmit: ABOUT_EMIT.includes(name)});
	}
	return read;
}
