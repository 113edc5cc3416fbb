/** A tool for the host that keeps several compilations alive between edits. Paths are absolute. */
import type {DiskTrace} from '../../../checks/host/disk-trace.js';
import type {HostedTool, HostSetup} from '../../../checks/host/protocol.js';
import type {FileChange} from '../../../checks/servers/adapter.js';
import {withoutRepeats} from '../../../checks/toolkit/diagnostics.js';
import type {Compilation} from '../config-chain.js';
import {isCompiler, isCompilerConfig, isNoticed} from '../frameworks/relevance.js';
import {KeptProgram, type ProgramMaker} from './kept-program.js';

export interface CompilerSetup extends HostSetup {
	compilations: Compilation[];
}

export function keptPrograms(
	maker: ProgramMaker,
	compilations: readonly Compilation[],
	trace: DiskTrace,
): HostedTool {
	const programs = compilations.map(compilation => new KeptProgram(maker, compilation));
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
