/** Keeps ESLint alive between edits, and lints again what each edit can affect. Paths are absolute. */
import {isWithin} from '../../../base/paths.js';
import type {FileChange} from '../../../watch/types.js';
import {modifiedAt} from '../../disk.js';
import type {DiskTrace} from '../disk-trace.js';
import type {Advanced, Results, Tool, ToolSetup} from '../protocol.js';
import {isCompiler, isNoticed, isSource} from '../relevance.js';
import {eslintApi} from './eslint-api.js';
import {isImportPlugin, READS, readingOf, surfaceOf} from './eslint-imports.js';
import {fileOf, sourceOf} from './eslint-rule-context.js';
import {TypedPrograms} from './eslint-types.js';

/** These only find and read the files to lint. */
const isEslint = (caller: string) => /^(eslint$|@humanfs\/|@humanwhocodes\/|@nodelib\/)/.test(caller);
const isKnown = (caller: string) => isEslint(caller) || isCompiler(caller);

export function eslintTool(setup: Extract<ToolSetup, {tool: 'eslint'}>, trace: DiskTrace): Tool {
	const programs = new TypedPrograms();
	const surfaces = new Map<string, string>();
	const parsed = new Set<string>();
	let listed = new Set<string>();
	let reading = READS.nothing;

	const api = eslintApi(setup.folder, setup, context => {
		const [file, source] = [fileOf(context), sourceOf(context)];
		parsed.add(file);
		if (source.parserServices?.program) programs.note(file, source.parserServices.program);
		if (reading >= READS.exports) surfaces.set(file, surfaceOf(source, reading));
	});

	async function lint(files: string[]): Promise<Results> {
		for (const file of files) {
			parsed.delete(file);
			surfaces.delete(file);
		}
		const results = await api.lint(files.filter(file => listed.has(file)));
		programs.compare();
		return [...results, ...files.flatMap((file): Results => (listed.has(file) ? [] : [[file, []]]))];
	}

	/** Returns the files that are new among them. */
	async function list(): Promise<string[]> {
		const before = listed;
		listed = new Set((await api.list()).filter(file => !setup.nestedRoots.some(root => isWithin(root, file))));
		const joined = [...listed].filter(file => !before.has(file));
		for (const file of joined) reading = Math.max(reading, ...(await api.rulesFor(file)).map(readingOf));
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

	function needsNewProcess(change: FileChange): boolean {
		const {path, kind} = change;
		const callers = trace.callersOf(change);
		// An edit to a linted file is judged by its surface.
		const isJudgedLater = (caller: string) => isImportPlugin(caller) && kind === 'changed' && listed.has(path);
		const isConfig = !isSource(path) && !programs.has(path) && path.endsWith('.json') && trace.hasNamed(path);
		return (
			callers.some(caller => (isCompiler(caller) ? isConfig : !isEslint(caller) && !isJudgedLater(caller))) ||
			// Native resolvers ask the disk unseen.
			(reading > READS.nothing &&
				kind !== 'changed' &&
				(isSource(path) || kind === 'deleted' || trace.hasNamed(path)))
		);
	}

	async function advance(changes: FileChange[]): Promise<Advanced | 'outdated'> {
		if (changes.some(needsNewProcess)) return 'outdated';
		const cameOrWent = changes.filter(({kind}) => kind !== 'changed');
		const joined = cameOrWent.length > 0 ? await list() : [];
		const paths = changes.filter(({kind}) => kind !== 'deleted').map(({path}) => path);
		const edited = [...new Set([...paths.filter(file => listed.has(file)), ...joined])];
		const isReshaped = cameOrWent.some(each => isNoticed(each, trace) && trace.callersOf(each).some(isCompiler));
		const toLoad = isReshaped || joined.some(isSource) ? programs.reset() : [];
		if (!toLoad) return 'outdated';

		const before = edited.map(file => surfaces.get(file));
		const results = await lint(edited);
		const isResurfaced = edited.some((file, index) => !before[index] || before[index] !== surfaces.get(file));
		if (reading >= READS.exports && isResurfaced && edited.some(isSource)) return 'outdated';
		await lintOneOfEach(toLoad.length > 0 ? toLoad : programs.usersOfOutdated(paths));
		// The parser does not hear of a file that it is not asked to parse.
		const isBehind = programs.usersOfOutdated(paths).length > 0;
		const toReload = isBehind ? programs.reset() : [];
		if (!toReload) return 'outdated';
		await lintOneOfEach(toReload);

		// One that was linted before another's new text was known may have seen the old one.
		const isFinal = !isBehind && paths.filter(file => programs.has(file)).every(file => file === edited[0]);
		const affected = programs.takeAffected().filter(file => !isFinal || !edited.includes(file));
		const files = cameOrWent.length > 0 ? [...listed] : undefined;
		return isFinal ? {files, affected, results} : {files, affected: [...edited, ...affected], results: []};
	}

	return {
		async advance(changes, isFirst) {
			if (!isFirst) return advance(changes);
			// Often an edit is why there is a new process.
			const times = new Map((await list()).map(file => [file, modifiedAt(file)]));
			const newestFirst = [...listed].sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0));
			return {files: [...listed], affected: newestFirst, results: []};
		},
		check: lint,
		dependence() {
			if (reading > READS.nothing) return undefined;
			const configs = trace.filesReadBy(isCompiler).filter(file => !programs.has(file));
			return {graphs: programs.graphs(), shared: [...configs, ...trace.filesReadBy(caller => !isKnown(caller))]};
		},
	};
}
