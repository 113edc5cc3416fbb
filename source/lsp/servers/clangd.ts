/** clangd: a file is settled when a push carries the version of a fresh open. A change rechecks what includes it. */
import {availableParallelism} from 'node:os';
import {basename} from 'node:path';
import type {Checker, ServerAdapter, Session} from '../adapter.js';
import {readText} from '../checking/documents.js';
import {FileQueue} from '../checking/file-queue.js';
import {dependentsOf, type GraphNode, type ImportGraph} from '../checking/import-graph.js';
import {openAndAwaitPush} from '../checking/versioned-pushes.js';
import {findLaunch} from '../find-program.js';
import {areStrays} from '../roots.js';

const LANGUAGE_IDS = {
	'.c': 'c',
	'.h': 'c',
	'.cc': 'cpp',
	'.cpp': 'cpp',
	'.cxx': 'cpp',
	'.hh': 'cpp',
	'.hpp': 'cpp',
	'.hxx': 'cpp',
};
const FRAGMENTS = ['.inc', '.inl', '.ipp', '.tpp', '.def'];
const CONFIGS = ['compile_commands.json', 'compile_flags.txt', '.clangd'];
/** Debian and Ubuntu put the version in the name. */
const PROGRAMS = ['clangd', ...Array.from({length: 10}, (_, older) => `clangd-${23 - older}`)];
const INCLUDE = /^\s*#\s*(?:include|import)\w*\s*(?:["<]([^">\n]+)|\S)/gm;

/** Goes by base name, which can only add includers. An include that a macro names could be any file. */
function includesOf(text: string): GraphNode {
	const names = Array.from(text.matchAll(INCLUDE), ([, name]) => name);
	return {
		imports: names.flatMap(name => (name ? basename(name) : [])),
		isGlobal: false,
		isOpaque: names.includes(undefined),
	};
}

function clangdChecker(session: Session, fragments: () => string[]): Checker {
	const check = openAndAwaitPush(session, LANGUAGE_IDS);
	const queue = new FileQueue(session);
	const includes: ImportGraph = new Map();

	function affectedBy(changed: readonly string[]): (path: string) => boolean {
		const byName: ImportGraph = new Map();
		for (const [path, node] of includes) {
			const same = byName.get(basename(path));
			const imports = [...node.imports, ...(same?.imports ?? [])];
			byName.set(basename(path), {...node, imports, isOpaque: node.isOpaque || same?.isOpaque});
		}
		const included = new Set([...byName.values()].flatMap(({imports}) => imports));
		// A header that no file includes may be forced in by a compiler flag.
		if (changed.some(path => !/\.c\w*$/.test(path) && !included.has(basename(path)))) return () => true;
		const reached = dependentsOf(
			byName,
			changed.map(path => basename(path)),
		);
		return path => reached === 'everything' || reached.has(basename(path));
	}

	return {
		async check(round) {
			const {files, isFirst} = round;
			const changed = round.changes.map(({path}) => path);
			for (const path of isFirst ? [...files, ...fragments()] : changed) {
				const text = await readText(session, path);
				if (text === undefined) includes.delete(path);
				else includes.set(path, includesOf(text));
			}
			const atOnce = Math.min(4, availableParallelism());
			return queue.run(round, {files, affected: files.filter(affectedBy(changed)), atOnce, check});
		},
	};
}

export const clangd: ServerAdapter = {
	name: 'clangd',
	language: 'c/c++',
	languageIds: LANGUAGE_IDS,
	configNames: CONFIGS,
	otherExtensions: FRAGMENTS,
	// It would go on using the old flags for some seconds.
	installMarkers: /(^|\/)(compile_commands\.json|compile_flags\.txt|\.clangd)$/,
	install: 'Install clangd, for example with "apt install clangd" or "brew install llvm".',
	whyLeftOut: 'no compile_commands.json or compile_flags.txt says how to compile it',
	plan({files}) {
		const sources = files.withExtensions(Object.keys(LANGUAGE_IDS)).filter(path => !path.includes('CMakeFiles/'));
		const isConfigured = files.named(CONFIGS).length > 0 || files.exists('build/compile_commands.json');
		if (sources.length === 0 || (!isConfigured && areStrays(files, sources))) return [];
		const words = ['--background-index=false', '--pch-storage=memory', '--log=error'];
		return [
			{
				root: '',
				files: sources,
				launch: PROGRAMS.map(name => findLaunch(files, '', name, ...words)).find(Boolean),
				createChecker: session => clangdChecker(session, () => files.withExtensions(FRAGMENTS)),
			},
		];
	},
};
