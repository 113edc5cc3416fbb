/** Keeps ESLint alive between edits, and lints again what each edit can affect. Paths are absolute. */

import {modifiedAt} from '../../checks/files/disk.js';
import type {DiskTrace} from '../../checks/host/disk-trace.js';
import {serveTool} from '../../checks/host/host.js';
import type {HostedTool, ToolAdvance, ToolResults} from '../../checks/host/protocol.js';
import type {FileChange} from '../../checks/servers/adapter.js';
import {isProse} from '../../checks/servers/code-kinds.js';
import {isWithin} from '../../system/paths.js';
import {isCompiler, isCompilerConfig, isNoticed, isScriptOrComponent} from '../typescript/frameworks/relevance.js';
import {allRuns} from './all-runs.js';
import type {EslintSetup} from './api.js';
import {isImportPlugin, READS, readingOf, surfaceOf} from './import-rules.js';
import {readsNxGraph, whyNxGraphFails} from './nx-graph.js';
import {lintedFileOf, sourceCodeOf} from './rule-context.js';
import {TypedPrograms} from './typed-programs.js';
import {isVueConfig, sortingTest} from './vue-config.js';

/** ESLint and its helpers only find and read the files to lint. */
const isEslint = (caller: string) => /^(eslint$|@humanfs\/|@humanwhocodes\/|@nodelib\/)/.test(caller);
const isKnown = (caller: string) => isEslint(caller) || isCompiler(caller) || isVueConfig(caller);

function eslintTool(setup: EslintSetup, trace: DiskTrace): HostedTool {
	Object.assign(process.env, setup.env);
	const programs = new TypedPrograms();
	/** By file, a digest of what rules that follow imports read of it. */
	const surfaces = new Map<string, string>();
	const parsed = new Set<string>();
	const lintedWithNx = new Set<string>();
	let listed = new Set<string>();
	/** The most that any rule in use reads of other files. */
	let reading = READS.nothing;
	let isSortedOtherwise: (change: FileChange) => boolean;

	const api = allRuns(setup, context => {
		const file = lintedFileOf(context);
		const source = sourceCodeOf(context);
		parsed.add(file);
		if (source.parserServices?.program) programs.note(file, source.parserServices.program);
		if (reading >= READS.exports) surfaces.set(file, surfaceOf(source, reading));
	});

	async function lint(files: string[]): Promise<ToolResults> {
		for (const file of files) {
			parsed.delete(file);
			surfaces.delete(file);
		}
		const results = await api.lint(files);
		programs.compare();
		return results;
	}

	/** Lists the files to lint again, and returns those that were not listed before. */
	async function list(): Promise<string[]> {
		const before = listed;
		listed = new Set(await api.list());
		const joined = [...listed].filter(file => !before.has(file));
		for (const file of joined) {
			const rules = await api.rulesFor(file);
			reading = Math.max(reading, ...rules.map(readingOf));
			if (rules.some(readsNxGraph)) lintedWithNx.add(file);
		}
		return joined;
	}

	/** The parser brings a program up to date only while it parses one of its files. */
	async function lintOneOfEach(groups: Set<string>[]): Promise<void> {
		for (const files of groups) {
			for (const file of files) {
				await lint([file]);
				if (parsed.has(file)) break;
			}
		}
	}

	/** Whether something in this process may remember the file as it was. */
	function needsNewProcess(change: FileChange): boolean {
		const {path, kind} = change;
		const isEditToLinted = kind === 'changed' && listed.has(path);
		function remembers(caller: string): boolean {
			if (isCompiler(caller)) return isCompilerConfig(path, trace, programs.has(path));
			// Such an edit is judged by the file's surface, once it has been parsed.
			if (isImportPlugin(caller)) return !isEditToLinted;
			return isVueConfig(caller) ? !path.endsWith('.vue') : !isEslint(caller);
		}
		// Native resolvers ask the disk unseen.
		const mayRedirectImports = reading > READS.nothing && kind !== 'changed' && !isProse(path);
		return mayRedirectImports || isSortedOtherwise(change) || trace.callersOf(change).some(remembers);
	}

	/** Lints the files, and says whether rules that follow imports can see the difference. */
	async function lintEdited(edited: string[]): Promise<{results: ToolResults; isResurfaced: boolean}> {
		const sources = reading >= READS.exports ? edited.filter(isScriptOrComponent) : [];
		const before = sources.map(file => surfaces.get(file));
		const results = await lint(edited);
		return {results, isResurfaced: sources.some((file, n) => !before[n] || before[n] !== surfaces.get(file))};
	}

	async function advance(changes: FileChange[]): Promise<ToolAdvance | 'outdated'> {
		if (changes.some(needsNewProcess)) return 'outdated';
		const cameOrWent = changes.filter(({kind}) => kind !== 'changed');
		const mustList = cameOrWent.some(({path}) => isWithin(process.cwd(), path));
		const joined = mustList ? await list() : [];
		const paths = changes.filter(({kind}) => kind !== 'deleted').map(({path}) => path);
		const edited = [...new Set([...paths.filter(file => listed.has(file)), ...joined])];
		const concernsCompiler = (change: FileChange) =>
			isNoticed(change, trace) && trace.callersOf(change).some(isCompiler);
		const isReshaped = joined.some(isScriptOrComponent) || cameOrWent.some(concernsCompiler);
		if (isReshaped && !programs.reset()) return 'outdated';

		const {results, isResurfaced} = await lintEdited(edited);
		if (isResurfaced) return 'outdated';
		await lintOneOfEach(isReshaped ? programs.users() : programs.usersOfOutdated(paths));
		// The parser does not hear of a file that it is not asked to parse.
		const isBehind = programs.usersOfOutdated(paths).length > 0;
		if (isBehind && !programs.reset()) return 'outdated';
		if (isBehind) await lintOneOfEach(programs.users());

		const files = mustList ? [...listed] : undefined;
		const affected = programs.takeAffected();
		// A file that was linted before another's new text was known may have seen the old one.
		const isFinal = !isBehind && paths.every(file => file === edited[0] || !programs.has(file));
		const isPartial = edited.length + affected.length > 0 || isReshaped;
		if (!isFinal) return {files, affected: [...edited, ...affected], results: [], isPartial};
		return {files, affected: affected.filter(file => !edited.includes(file)), results, isPartial};
	}

	return {
		async advance(changes, isFirst) {
			if (!isFirst) return advance(changes);
			// An edit is often the reason for a new process, so the newest files go first.
			const times = new Map((await list()).map(file => [file, modifiedAt(file)]));
			isSortedOtherwise = sortingTest(trace);
			const newestFirst = [...listed].sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0));
			return {files: [...listed], affected: newestFirst, results: []};
		},
		check: lint,
		unchecked() {
			const files = [...lintedWithNx].filter(file => listed.has(file));
			const reason = files.length > 0 ? whyNxGraphFails(trace, files) : undefined;
			return reason ? [{reason, paths: files}] : [];
		},
		dependence() {
			if (reading > READS.nothing) return undefined;
			const configs = trace.filesReadBy(isCompiler).filter(file => !programs.has(file));
			return {graphs: programs.graphs(), shared: [...configs, ...trace.filesReadBy(caller => !isKnown(caller))]};
		},
	};
}

serveTool(eslintTool, {isLinter: true});
