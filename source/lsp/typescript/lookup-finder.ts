/**
 * Finds where the compiler looks for what a program's files import, by asking its resolver again: neither server
 * tells. Invariant: there may be too many places, but never too few. Paths are absolute.
 */
import {dirname, join, resolve} from 'node:path';
import type {FileChange} from '../../watch/types.js';
import {isInstalled, textAt} from '../project-files.js';

/** Finds more than the real imports, such as those in comments. */
const SPECIFIER = /\b(?:from|import|require)(?:\s|\(|\/\*.*?\*\/|\/\/.*\n)*['"`]([^'"`\n]+)/g;
const REFERENCE = /^\s*\/\/\/\s*<reference\s+(types|path)\s*=\s*['"]([^'"\n]+)/gm;
const COMMENT_LINE = /^\s*(\*|\/\/).*/gm;
const RESOLVED_AT_ONCE = 100;

export const specifiersIn = (text: string): string[] => [
	...new Set(Array.from(text.matchAll(SPECIFIER), ([, name = '']) => name)),
];

export interface Request {
	kind: 'module' | 'types';
	name: string;
	/** The importing file. */
	from: string;
}

export interface ResolvedProgram {
	/** Its config, or for a program without one a name in the project's folder. */
	home: string;
	members: ReadonlySet<string>;
	options: {types?: readonly string[]; jsx?: number; jsxImportSource?: string; importHelpers?: boolean};
	placesTried(request: Request): Promise<Iterable<string>> | Iterable<string>;
}

function impliedBy({home: from, options}: ResolvedProgram): Request[] {
	const jsx = options.jsx ? [`${options.jsxImportSource ?? 'react'}/jsx-runtime`] : [];
	const modules = options.importHelpers ? [...jsx, 'tslib'] : jsx;
	const types = options.types?.filter(name => name !== '*') ?? [];
	return [
		...modules.map((name): Request => ({kind: 'module', name, from})),
		...types.map((name): Request => ({kind: 'types', name, from})),
	];
}

/** Most of an installed package's imports are of its own files, which are inputs already. */
function leadsToMember({name, from}: Request, members: ReadonlySet<string>): boolean {
	if (!name.startsWith('.') || !isInstalled(from)) return false;
	const path = resolve(dirname(from), name);
	const declaration = path.replace(/\.([cm]?)[jt]s$/, '.d.$1ts');
	return [declaration, `${path}.d.ts`, join(path, 'index.d.ts')].some(each => members.has(each));
}

export class LookupFinder {
	readonly #found = new Set<string>();
	readonly #requests = new Map<string, {requests: Request[]; referenced: string[]}>();
	/** By program: the files and the requests that have been followed. */
	readonly #followed = new Map<string, Set<string>>();

	/** Call with each round's changes. */
	forget(changes: readonly FileChange[]): void {
		const leadsElsewhere = ({path, kind}: FileChange) =>
			path.endsWith('.json') || (kind !== 'changed' && this.#found.has(path));
		const followsAnew = changes.some(leadsElsewhere);
		for (const {path} of changes) this.#requests.delete(path);
		for (const followed of this.#followed.values()) {
			for (const {path} of changes) followed.delete(path);
			// A change among installed packages brings a new process.
			if (followsAnew) for (const key of followed) if (!isInstalled(key)) followed.delete(key);
		}
	}

	/** The places that no earlier call has given. */
	async findNew(programs: readonly ResolvedProgram[]): Promise<string[]> {
		const known = this.#found.size;
		for (const program of programs) {
			const requests = this.#unfollowed(program);
			for (let start = 0; start < requests.length; start += RESOLVED_AT_ONCE) {
				const group = requests.slice(start, start + RESOLVED_AT_ONCE);
				for (const places of await Promise.all(group.map(program.placesTried))) {
					for (const place of places) this.#found.add(place);
				}
			}
		}
		return this.#found.size > known ? [...this.#found].slice(known) : [];
	}

	#unfollowed(program: ResolvedProgram): Request[] {
		const followed = this.#followed.get(program.home) ?? new Set();
		this.#followed.set(program.home, followed);
		const requests = impliedBy(program);
		for (const file of program.members) {
			if (followed.has(file) || file.endsWith('.json')) continue;
			followed.add(file);
			const {requests: own, referenced} = this.#read(file);
			for (const place of referenced) this.#found.add(place);
			for (const request of own) if (!leadsToMember(request, program.members)) requests.push(request);
		}
		return requests.filter(({kind, name, from}) => {
			const key = `${dirname(from)}/\0${kind} ${name.replaceAll('/', '\\')}`;
			const isNew = !followed.has(key);
			followed.add(key);
			return isNew;
		});
	}

	#read(from: string): {requests: Request[]; referenced: string[]} {
		const known = this.#requests.get(from);
		if (known) return known;
		const text = textAt(from);
		const references = Array.from(text.matchAll(REFERENCE), ([, kind, name = '']) => ({kind, name}));
		// Packages' comments are full of examples. In JavaScript, a comment can import a type.
		const code = isInstalled(from) && from.endsWith('ts') ? text.replace(COMMENT_LINE, '') : text;
		const types = references.filter(({kind}) => kind === 'types');
		// Copied, or the names would keep the file's whole text in memory.
		const reading = structuredClone({
			requests: [
				...specifiersIn(code).map((name): Request => ({kind: 'module', name, from})),
				...types.map(({name}): Request => ({kind: 'types', name, from})),
			],
			referenced: references.filter(({kind}) => kind === 'path').map(({name}) => resolve(dirname(from), name)),
		});
		this.#requests.set(from, reading);
		return reading;
	}
}
