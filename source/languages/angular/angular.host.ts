/** Keeps the compilations of `ngc` alive between edits. Paths are absolute. */
import type {DiskTrace} from '../../checks/host/disk-trace.js';
import {serveTool} from '../../checks/host/host.js';
import type {HostedTool, HostSetup, ToolResults} from '../../checks/host/protocol.js';
import {withoutRepeats} from '../../checks/toolkit/diagnostics.js';
import {groupBy} from '../../system/collections.js';
import {isCompilerConfig, isNoticed} from '../typescript/frameworks/relevance.js';
import {NgCompilation, type SourceCache} from './compilation.js';
import {loadCompiler} from './compiler.js';

export interface AngularSetup extends HostSetup {
	configs: string[];
}

function angularTool({folder, configs}: AngularSetup, trace: DiskTrace): HostedTool {
	let compilations: NgCompilation[] = [];
	/** Those that have built on an earlier compilation since their last audit. */
	const unaudited = new Set<NgCompilation>();
	let withProblems: string[] = [];

	function resultsFor(files: Iterable<string> | undefined): ToolResults {
		const byFile = groupBy(
			compilations.flatMap(({findings}) => findings),
			({file}) => file,
		);
		const wanted = new Set(files ?? [...withProblems, ...byFile.keys()]);
		withProblems = [...new Set([...(files ? withProblems : []), ...byFile.keys()])];
		return [...wanted].map(file => [file, withoutRepeats(byFile.get(file)?.map(each => each.diagnostic) ?? [])]);
	}

	return {
		async advance(all, isFirst) {
			const changes = all.filter(change => isNoticed(change, trace));
			const isMember = (file: string) => compilations.some(each => each.has(file));
			if (isFirst) {
				const cli = await loadCompiler(folder);
				const installed: SourceCache = new Map();
				compilations = configs.map(config => new NgCompilation(cli, config, installed));
			} else if (changes.some(({path}) => isCompilerConfig(path, trace, isMember(path)))) {
				return 'outdated';
			}
			for (const compilation of compilations) {
				if (isFirst) compilation.compileAfresh();
				else if (compilation.advance(changes)) unaudited.add(compilation);
			}
			const files = [...new Set(compilations.flatMap(each => each.files))];
			return {files, affected: [], results: resultsFor(undefined), isPartial: unaudited.size > 0};
		},
		// Only the audit asks.
		async check(files) {
			for (const compilation of unaudited) compilation.compileAfresh();
			unaudited.clear();
			return resultsFor(files);
		},
	};
}

serveTool(angularTool);
