/**
 * Runs `svelte-check --watch`, and takes the place of its file watcher and of its one-second timer. It then hears of
 * changes from sidelight alone, and each of its runs has a known beginning and end. Paths are absolute.
 */
import {EventEmitter} from 'node:events';
import fs from 'node:fs';
import {createRequire, type Module} from 'node:module';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import type {DiskTrace} from '../../checks/host/disk-trace.js';
import {serveTool} from '../../checks/host/host.js';
import type {HostedTool, HostSetup, ToolAdvance} from '../../checks/host/protocol.js';
import type {FileChange, FileResults} from '../../checks/servers/adapter.js';
import {startsWithMark} from '../../checks/toolkit/byte-order-mark.js';
import type {LspDiagnostic, Position} from '../../model/diagnostics.js';
import {addTo} from '../../system/collections.js';
import {parseFields} from '../../system/fields.js';
import {isCompiler, isNoticed, isScriptOrComponent} from '../typescript/frameworks/relevance.js';

export interface SvelteSetup extends HostSetup {
	/** Arguments for svelte-check. */
	words: string[];
	failsOnWarnings: boolean;
	canStayRunning: boolean;
}

type Printed = Pick<LspDiagnostic, 'message' | 'code' | 'source'> & {
	type: 'ERROR' | 'WARNING';
	filename: string;
	start: Position;
	end: Position;
};

const GENERATED = /\/(\.svelte-kit|node_modules\/\$app)(\/|$)/;
const isChecker = (caller: string) => isCompiler(caller) || caller === 'svelte-check';

/** Gives a function that resolves with what the next run prints. */
function readRuns({failsOnWarnings}: SvelteSetup): () => Promise<FileResults> {
	let results: FileResults = new Map();
	let said = '';
	let waiting: {done(results: FileResults): void; fail(error: Error): void} | undefined;
	const write = process.stderr.write.bind(process.stderr);
	process.stderr.write = (text: string | Uint8Array) => {
		said ||= `${text}`;
		return write(text);
	};
	process.stdout.write = (text: string | Uint8Array) => {
		for (const [, line = ''] of `${text}`.matchAll(/^\d+ (.*)/gm)) {
			if (line.startsWith('START')) results = new Map();
			if (line.startsWith('COMPLETED')) waiting?.done(results);
			if (line.startsWith('FAILURE')) waiting?.fail(new Error(JSON.parse(line.slice('FAILURE '.length))));
			const printed = parseFields(line) as Printed | undefined;
			if (!printed) continue;
			const {type, filename, start, end, message, code, source = 'ts'} = printed;
			addTo(results, resolve(filename), {
				message,
				severity: type === 'ERROR' || failsOnWarnings ? 1 : 2,
				range: {start, end},
				code,
				source,
			});
		}
		return true;
	};
	process.exit = (() => waiting?.fail(new Error(said || 'svelte-check ended early'))) as () => never;
	return () =>
		new Promise((done, fail) => {
			waiting = {done, fail};
		});
}

/** Gives the watcher that svelte-check will listen to. */
function replaceWatchers(require: NodeJS.Require): EventEmitter {
	const inert = () => Object.assign(new EventEmitter(), {add() {}, unwatch() {}, close() {}, unref() {}});
	const watcher = inert();
	require.cache[require.resolve('chokidar')] = {loaded: true, exports: {watch: () => watcher}} as Module;
	Object.assign(fs, {watch: inert, watchFile: inert});
	return watcher;
}

/**
 * svelte-check's handler of a change ends by setting the timer for its next run. Gives that timer's callback, to be
 * called at once. If the last timer were ever another, the run would only start a second later, by its own.
 */
async function takeLastTimer(handleChange: () => unknown): Promise<(() => unknown) | undefined> {
	const original = setTimeout;
	let last: {callback(): unknown; timer: NodeJS.Timeout} | undefined;
	globalThis.setTimeout = new Proxy(original, {
		apply(_, self, values) {
			last = {callback: values[0], timer: Reflect.apply(original, self, values)};
			return last.timer;
		},
	});
	try {
		await handleChange();
	} finally {
		globalThis.setTimeout = original;
	}
	clearTimeout(last?.timer);
	return last?.callback;
}

function svelteTool(setup: SvelteSetup, trace: DiskTrace): HostedTool {
	const require = createRequire(join(setup.folder, 'package.json'));
	const nextRun = readRuns(setup);
	const watcher = setup.canStayRunning ? replaceWatchers(require) : undefined;
	let reported: string[] | undefined;
	// Loading the config makes SvelteKit write its types, which must not happen in the project.
	trace.divert = (path, caller) =>
		caller === '@sveltejs/kit' ? (GENERATED.test(path) ? join(tmpdir(), path) : path) : undefined;

	async function resultsOf(start: () => unknown): Promise<ToolAdvance> {
		const [found] = await Promise.all([nextRun(), start()]);
		const cleared = reported?.filter(file => !found.has(file)) ?? [];
		reported = [...found.keys()];
		for (const file of cleared) found.set(file, []);
		// TypeScript 7 reads the files in a process of its own.
		const files = watcher && [...trace.filesReadBy(isChecker).filter(isScriptOrComponent), ...reported];
		return {files, affected: [], results: [...found]};
	}

	/** svelte-check's watch mode misses files that come or go, and counts a byte order mark as a column. */
	const canTake = (change: FileChange) =>
		change.kind === 'changed' &&
		isScriptOrComponent(change.path) &&
		trace.callersOf(change).every(isChecker) &&
		!startsWithMark(change.path);

	return {
		async advance(all, isFirst) {
			if (isFirst) {
				const program = join(setup.folder, 'bin/svelte-check');
				const words = ['--output', 'machine-verbose', ...setup.words, ...(watcher ? ['--watch'] : [])];
				process.argv = [process.execPath, program, ...words];
				return resultsOf(() => require(program));
			}
			const changes = watcher ? all.filter(change => isNoticed(change, trace)) : all;
			if (changes.length === 0) return {affected: [], results: []};
			if (!watcher || !changes.every(canTake)) return 'outdated';
			const [onChange] = watcher.listeners('change');
			let startRun: (() => unknown) | undefined;
			for (const {path} of changes) startRun = await takeLastTimer(() => onChange?.(path));
			return startRun ? resultsOf(startRun) : 'outdated';
		},
	};
}

serveTool(svelteTool);
