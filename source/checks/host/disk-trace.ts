/** Learns a Node tool's inputs by watching what it asks of the disk, and which package asks. Paths are absolute. */
import fs from 'node:fs';
import {Session} from 'node:inspector';
import {syncBuiltinESMExports} from 'node:module';
import {tmpdir} from 'node:os';
import {dirname, resolve} from 'node:path';
import {fileURLToPath} from 'node:url';
import type {FileChange} from '../../history/watch/types.js';
import {remembered} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import {isInstalled} from '../files/disk.js';
import type {InputPaths} from '../inputs/types.js';

type Access = keyof InputPaths;
type Method = (...values: unknown[]) => unknown;

const METHODS: Record<Access | 'written', string[]> = {
	read: ['readFile', 'createReadStream'],
	lookedUp: ['stat', 'lstat', 'access', 'exists'],
	listed: ['readdir', 'opendir'],
	written: ['writeFile', 'appendFile', 'open', 'mkdir', 'rm', 'rmdir', 'unlink'],
};
const NO_INPUT = /^\/(proc|sys|dev)\/|\/node_modules\/\.(cache|tmp|vite|vite-temp)(\/|$)|\.timestamp-\d/;
const PACKAGE = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/;

/** Stands for Node's module loader, and for the project's own code. */
const OTHER_CALLER = '';

/** The package that called the function, or undefined if the host itself did. */
function callerOf(called: Method): string | undefined {
	const {prepareStackTrace, stackTraceLimit} = Error;
	const holder: {stack?: NodeJS.CallSite[]} = {};
	Object.assign(Error, {prepareStackTrace: (_: Error, sites: NodeJS.CallSite[]) => sites, stackTraceLimit: 6});
	Error.captureStackTrace(holder, called);
	const files = holder.stack?.map(site => site.getFileName() ?? '') ?? [];
	Object.assign(Error, {prepareStackTrace, stackTraceLimit});
	const file = files.find(each => each.startsWith('node:internal/modules') || /^(\/|file:)/.test(each));
	return file === import.meta.url ? undefined : (PACKAGE.exec(file ?? '')?.[1] ?? OTHER_CALLER);
}

function pathIn(value: unknown): string | undefined {
	if (value instanceof URL && value.protocol === 'file:') return fileURLToPath(value);
	return typeof value === 'string' ? resolve(value) : undefined;
}

export class DiskTrace {
	/** May give another place for a package to use in place of a path. What it then does there is no input. */
	divert: (path: string, caller: string) => string | undefined = () => undefined;
	readonly #callers: Record<Access, Map<string, Set<string>>> = {
		read: new Map(),
		lookedUp: new Map(),
		listed: new Map(),
	};
	readonly #written = new Set<string>();
	#news: InputPaths = {read: [], lookedUp: [], listed: []};

	/** Call before the tool is loaded. */
	start(): void {
		for (const [access, names] of Object.entries(METHODS) as [keyof typeof METHODS, string[]][]) {
			for (const name of names) {
				this.#wrap(fs, name, access);
				this.#wrap(fs, `${name}Sync`, access);
				this.#wrap(fs.promises, name, access);
			}
		}
		syncBuiltinESMExports();
	}

	/** Node reads ES modules without `fs`, but a debugger is told of every script that has been loaded. */
	noteModules(): void {
		const session = new Session();
		const note = ({params: {url}}: {params: {url: string}}) => {
			if (url.startsWith('file:') && url !== import.meta.url) this.#note('read', fileURLToPath(url), OTHER_CALLER);
		};
		session.connect();
		session.on('Debugger.scriptParsed', note).on('Debugger.scriptFailedToParse', note);
		session.post('Debugger.enable');
		session.disconnect();
	}

	/** The packages whose view of the disk a change outdates. */
	callersOf({path, kind}: FileChange): string[] {
		const {read, lookedUp, listed} = this.#callers;
		const sets =
			kind === 'changed' ? [read.get(path)] : [read.get(path), lookedUp.get(path), listed.get(dirname(path))];
		return sets.flatMap(callers => [...(callers ?? [])]);
	}

	/** Whether the tool has asked for this very path, rather than only listed its folder. */
	hasNamed(path: string): boolean {
		return Object.values(this.#callers).some(paths => paths.has(path));
	}

	/** The files that these packages have read, apart from installed ones. */
	filesReadBy(isCaller: (caller: string) => boolean): string[] {
		return [...this.#callers.read].filter(([, callers]) => [...callers].some(isCaller)).map(([path]) => path);
	}

	/** What the tool has asked of the disk since the last call. */
	takeNews(): InputPaths {
		const news = this.#news;
		this.#news = {read: [], lookedUp: [], listed: []};
		// A tool that writes a file at each start would otherwise be restarted without end.
		const inputs = (paths: string[]) => paths.filter(path => !this.#written.has(path));
		return {read: inputs(news.read), lookedUp: inputs(news.lookedUp), listed: news.listed};
	}

	#wrap(holder: object, name: string, access: Access | 'written'): void {
		const methods = holder as Record<string, Method | undefined>;
		const original = methods[name];
		if (!original) return;
		const apply = (method: Method, self: unknown, [first, ...rest]: unknown[]): unknown => {
			const isOpenedToRead = name.startsWith('open') && access === 'written' && !/^[wa]/.test(`${rest[0]}`);
			const path = isOpenedToRead ? undefined : pathIn(first);
			const caller = path === undefined ? undefined : callerOf(apply as Method);
			if (path === undefined || caller === undefined) return method.call(self, first, ...rest);
			const diverted = this.divert(path, caller);
			if (diverted !== undefined) return method.call(self, diverted, ...rest);
			if (access === 'written') this.#written.add(path);
			else this.#note(access, path, caller);
			return method.call(self, first, ...rest);
		};
		methods[name] = new Proxy(original, {apply});
	}

	#note(access: Access, path: string, caller: string): void {
		if (NO_INPUT.test(path) || isWithin(tmpdir(), path)) return;
		const callers = remembered(this.#callers[access], path, () => {
			this.#news[access].push(path);
			return new Set<string>();
		});
		// Any change to an installed file brings a new process, whoever has read it.
		if (!isInstalled(path)) callers.add(caller);
	}
}
