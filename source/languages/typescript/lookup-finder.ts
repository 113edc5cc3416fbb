/**
 * Finds where the compiler looks for what a program's files import, by asking its resolver again: neither server
 * tells. Invariant: there may be too many places, but never too few. Paths are absolute.
 */
import {dirname, join, resolve} from 'node:path';
import {isInstalled, textAt} from '../../checks/files/disk.js';
import type {FileChange} from '../../checks/servers/adapter.js';
import {addNew, remembered} from '../../system/collections.js';
import {realPath} from '../../system/real-path.js';
import {isScript} from '../javascript/scripts.js';

/** Finds more than the real imports, such as those in comments. */
const SPECIFIER = /\b(?:from|import(?:\.defer)?|require)(?:\s|\(|\/\*.*?\*\/|\/\/.*\n)*['"`]([^'"`\n]+)/g;
const REFERENCE = /^\s*\/\/\/\s*<reference\s+(types|path)\s*=\s*['"]([^'"\n]+)/gm;
const COMMENT_LINE = /^\s*(\*|\/\/).*/gm;
const RESOLVED_AT_ONCE = 100;

export const specifiersIn = (text: string): string[] => [
	...new Set(Array.from(text.matchAll(SPECIFIER), ([, name = '']) => name)),
];

const DOC_COMMENT = /^[ \t]*\/\*\*(?:(?!\*\/).|\r?\n[ \t]*(?=\*))*\*\//gm;

/** Removes only comments in the usual layout. A template literal can hold such text, so what may be a placeholder stays. */
const withoutDocComments = (text: string): string =>
	text.replace(DOC_COMMENT, comment => comment.match(/\$\{.*/g)?.join('\n') ?? '');

export interface ImportRequest {
	kind: 'module' | 'types';
	name: string;
	/** The importing file. */
	from: string;
}

/** What a file asks the compiler to find, as it is written there. */
export interface FileImports {
	modules: string[];
	types: string[];
	paths: string[];
}

export interface ResolvedProgram {
	/** The program's config, or for a program without one a name in the project's folder. */
	home: string;
	members: ReadonlySet<string>;
	options: {types?: readonly string[]; jsx?: number; jsxImportSource?: string; importHelpers?: boolean};
	/** For the files whose syntax trees have been read. */
	importsOf?(file: string): FileImports | undefined;
	placesTried(request: ImportRequest): Promise<Iterable<string>> | Iterable<string>;
}

const requestsFrom = (from: string, modules: string[], types: string[]): ImportRequest[] => [
	...modules.map(name => ({kind: 'module', name, from}) as const),
	...types.map(name => ({kind: 'types', name, from}) as const),
];

function impliedBy({home, options}: ResolvedProgram): ImportRequest[] {
	const jsx = options.jsx ? [`${options.jsxImportSource ?? 'react'}/jsx-runtime`] : [];
	const modules = options.importHelpers ? [...jsx, 'tslib'] : jsx;
	return requestsFrom(home, modules, options.types?.filter(name => name !== '*') ?? []);
}

/** Where the declarations of a relative import may be. */
export function declarationPlaces(name: string, from: string): string[] {
	const path = resolve(dirname(from), name);
	return [path.replace(/\.([cm]?)[jt]sx?$/, '.d.$1ts'), `${path}.d.ts`, join(path, 'index.d.ts')];
}

/** Most of an installed package's imports are of its own files, which are inputs already. */
const leadsToMember = ({name, from}: ImportRequest, members: ReadonlySet<string>): boolean =>
	name.startsWith('.') &&
	isInstalled(from) &&
	declarationPlaces(name, from).some(place => members.has(place) && isInstalled(place));

function importsIn(from: string): FileImports {
	const text = textAt(from);
	const references = [...text.matchAll(REFERENCE)];
	const referenced = (wanted: string) =>
		references.filter(([, kind]) => kind === wanted).map(([, , name = '']) => name);
	// Comments are full of examples. In JavaScript, a comment can import a type.
	const withoutComments = () => (isInstalled(from) ? text.replace(COMMENT_LINE, '') : withoutDocComments(text));
	const code = /tsx?$/.test(from) ? withoutComments() : text;
	// Copied, or the names would keep the file's whole text in memory.
	return structuredClone({modules: specifiersIn(code), types: referenced('types'), paths: referenced('path')});
}

export class LookupFinder {
	/** The project's own files that installed ones import. */
	readonly importedByPackages = new Set<string>();
	readonly #found = new Set<string>();
	readonly #imports = new Map<string, FileImports>();
	/** By program: the files and the requests that have been followed. */
	readonly #followed = new Map<string, Set<string>>();

	/** Call with each round's changes. */
	forget(changes: readonly FileChange[]): void {
		const leadsElsewhere = ({path, kind}: FileChange) =>
			path.endsWith('.json') || (kind !== 'changed' && this.#found.has(path));
		const followsAnew = changes.some(leadsElsewhere);
		for (const {path} of changes) this.#imports.delete(path);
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
				const tried = await Promise.all(group.map(async request => [...(await program.placesTried(request))]));
				for (const place of tried.flat()) this.#found.add(place);
				const byPackages = tried.filter((_, index) => isInstalled(group[index]?.from ?? ''));
				const reached = byPackages.flat().filter(isScript).map(realPath);
				for (const file of reached)
					if (!isInstalled(file) && program.members.has(file)) this.importedByPackages.add(file);
			}
		}
		return this.#found.size > known ? [...this.#found].slice(known) : [];
	}

	#unfollowed(program: ResolvedProgram): ImportRequest[] {
		const followed = remembered(this.#followed, program.home, () => new Set());
		const requests = impliedBy(program);
		for (const file of program.members) {
			if (followed.has(file) || file.endsWith('.json')) continue;
			followed.add(file);
			const {modules, types, paths} = program.importsOf?.(file) ?? remembered(this.#imports, file, importsIn);
			for (const path of paths) this.#found.add(resolve(dirname(file), path));
			for (const request of requestsFrom(file, modules, types))
				if (!leadsToMember(request, program.members)) requests.push(request);
		}
		const keyOf = ({kind, name, from}: ImportRequest) => `${dirname(from)}/\0${kind} ${name.replaceAll('/', '\\')}`;
		return requests.filter(request => addNew(followed, keyOf(request)));
	}
}
