/** Keeps the programs of `vue-tsc` alive between edits. Paths are absolute. */
import {createRequire} from 'node:module';
import {join} from 'node:path';
import type TypeScript from 'typescript-6';
import {serveTool} from '../../checks/host/host.js';
import type {ProgramMaker} from '../typescript/hosted/kept-program.js';
import type {CompilerSetup} from '../typescript/hosted/kept-programs.js';
import {keptPrograms} from '../typescript/hosted/kept-programs.js';

type Compiler = typeof TypeScript;
type GetPlugins = (ts: Compiler, options: TypeScript.CreateProgramOptions) => unknown;
type Extensions = string[] | {extraSupportedExtensions: string[]};

/**
 * vue-tsc hands its language plugins to a function that would run the compiler once. Taking that function's place gets
 * them without knowing how each version makes them.
 */
function programMaker(folder: string, configs: readonly string[]): ProgramMaker {
	const require = createRequire(join(folder, 'index.js'));
	const ts: Compiler = require('typescript');
	if (!ts.createProgram) throw new Error('vue-tsc needs TypeScript 5 or 6');
	const {proxyCreateProgram} = require('@volar/typescript/lib/node/proxyCreateProgram');
	let maker: ProgramMaker | undefined;
	require('@volar/typescript/lib/quickstart/runTsc').runTsc = (
		_: string,
		given: Extensions,
		getPlugins: GetPlugins,
	) => {
		// When a config names more extensions, getPlugins throws, and vue-tsc calls this function again.
		for (const configFilePath of configs)
			getPlugins(ts, {rootNames: [], options: {configFilePath}, host: ts.createCompilerHost({})});
		const extensions = Array.isArray(given) ? given : given.extraSupportedExtensions;
		maker = {ts, extensions, newCreateProgram: () => proxyCreateProgram(ts, ts.createProgram, getPlugins)};
	};
	require(folder).run();
	if (!maker) throw new Error('this version of vue-tsc works in a way that sidelight does not know');
	return maker;
}

serveTool(({folder, compilations}: CompilerSetup, trace) => {
	const configs = compilations.map(({config}) => config).filter(config => config !== undefined);
	return keptPrograms(programMaker(folder, configs), compilations, trace);
});
