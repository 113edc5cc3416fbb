/** Keeps the programs of `vue-tsc` alive between edits. Paths are absolute. */
import {createRequire} from 'node:module';
import {join} from 'node:path';
import type TypeScript from 'typescript-6';
import type {DiskTrace} from '../../checks/host/disk-trace.js';
import {serveTool} from '../../checks/host/host.js';
import type {HostedTool, HostSetup} from '../../checks/host/protocol.js';
import type {FileChange} from '../../checks/servers/adapter.js';
import {withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import {isCompiler, isCompilerConfig, isNoticed} from '../typescript/frameworks/relevance.js';
import {KeptProgram, type ProgramMaker} from './kept-program.js';

export interface VueSetup extends HostSetup {
	configs: string[];
}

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

function vueTool({folder, configs}: VueSetup, trace: DiskTrace): HostedTool {
	const maker = programMaker(folder, configs);
	const programs = configs.map(config => new KeptProgram(maker, config));
	const isMember = (file: string) => programs.some(program => program.has(file));
	const isSetup = (change: FileChange) =>
		!trace.callersOf(change).every(isCompiler) || isCompilerConfig(change.path, trace, isMember(change.path));

	return {
		async advance(all, isFirst) {
			const changes = all.filter(change => isNoticed(change, trace, maker.extensions));
			if (!isFirst && changes.some(isSetup)) return 'outdated';
			const affected = programs.flatMap(program => program.advance(changes));
			const edited = changes.map(({path}) => path).filter(isMember);
			const files = programs.flatMap(program => program.files);
			const isPartial = !isFirst && changes.length > 0;
			return {files: [...new Set(files)], affected: [...new Set([...edited, ...affected])], results: [], isPartial};
		},
		check: async files =>
			files.map(file => [file, withoutRepeats(programs.flatMap(program => program.diagnosticsOf(file)))]),
		dependence: () => ({
			graphs: programs.map(program => program.reach.graph()),
			shared: trace.filesReadBy(() => true).filter(file => !isMember(file)),
		}),
	};
}

serveTool(vueTool);
