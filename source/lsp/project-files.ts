/** The project's files, grouped so that an adapter finds its own without reading the whole list, and the disk around them. */
import {
	accessSync,
	closeSync,
	constants,
	existsSync,
	openSync,
	readdirSync,
	readFileSync,
	readSync,
	statSync,
} from 'node:fs';
import {basename, dirname, extname, relative, resolve} from 'node:path';
import type {FileChange} from '../watch/types.js';
import type {Inputs} from './inputs/types.js';

const INSTALLED = /(^|\/)(node_modules|site-packages|\.venv)(\/|$)/;

/** Whether a path belongs to an installed package rather than to the project's own code. */
export const isInstalled = (path: string): boolean => INSTALLED.test(path);

/** The folder of a path, where the project itself is the empty string. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const isWithin = (folder: string, path: string): boolean =>
	folder === '' || path === folder || path.startsWith(`${folder}/`);

/** A folder and those above it, nearest first, ending with the project itself. */
export const foldersUp = (folder: string): string[] => (folder ? [folder, ...foldersUp(folderOf(folder))] : ['']);

export const isOutside = (path: string): boolean => path === '..' || path.startsWith('../');

/** An absolute folder and all above it, nearest first. */
export const ancestorsOf = (folder: string): string[] =>
	folder === dirname(folder) ? [folder] : [folder, ...ancestorsOf(dirname(folder))];

/** A config file's text. One that cannot be read says nothing, and its tool will report it. */
export function textAt(absolute: string): string {
	try {
		return new TextDecoder().decode(readFileSync(absolute));
	} catch {
		return '';
	}
}

export function firstBytesAt(absolute: string, count: number): Buffer | undefined {
	const start = Buffer.alloc(count);
	let descriptor: number | undefined;
	try {
		descriptor = openSync(absolute, constants.O_RDONLY | constants.O_NONBLOCK);
		return start.subarray(0, readSync(descriptor, start));
	} catch {
		// It has gone again, or is a folder.
		return undefined;
	} finally {
		if (descriptor !== undefined) closeSync(descriptor);
	}
}

export class ProjectFiles {
	private byExtension = new Map<string, Set<string>>();
	private inputs: Inputs | undefined;

	constructor(
		readonly root: string,
		paths: readonly string[],
	) {
		for (const path of paths) this.apply({path, kind: 'created'});
	}

	/** The same files, with each question to the disk noted as an input. */
	notingIn(inputs: Inputs): ProjectFiles {
		const noting = new ProjectFiles(this.root, []);
		noting.byExtension = this.byExtension;
		noting.inputs = inputs;
		return noting;
	}

	/** Returns whether the list changed. */
	apply({path, kind}: FileChange): boolean {
		if (isInstalled(path)) return false;
		const group = this.byExtension.get(extname(path)) ?? new Set();
		this.byExtension.set(extname(path), group);
		if (kind === 'deleted') return group.delete(path);
		return group.size < group.add(path).size;
	}

	has(path: string): boolean {
		return this.byExtension.get(extname(path))?.has(path) ?? false;
	}

	withExtensions(extensions: readonly string[]): string[] {
		return extensions.flatMap(extension => [...(this.byExtension.get(extension) ?? [])]);
	}

	named(names: readonly string[]): string[] {
		const extensions = new Set(names.map(name => extname(name)));
		return this.withExtensions([...extensions]).filter(path => names.includes(basename(path)));
	}

	absolute(...parts: string[]): string {
		return resolve(this.root, ...parts);
	}

	relative(absolute: string): string {
		return relative(this.root, absolute);
	}

	/** A folder and all above it, nearest first, going on past the project as `..` and `../..`. */
	foldersToTop(folder: string): string[] {
		return ancestorsOf(this.absolute(folder)).map(above => this.relative(above));
	}

	/** Asks the disk, so it also sees ignored files. */
	exists(...parts: string[]): boolean {
		this.inputs?.lookups([this.absolute(...parts)], 'recheck');
		return existsSync(this.absolute(...parts));
	}

	text(...parts: string[]): string {
		this.inputs?.optional([this.absolute(...parts)], 'recheck');
		return textAt(this.absolute(...parts));
	}

	namesIn(...parts: string[]): string[] {
		const folder = this.absolute(...parts);
		this.inputs?.folder(folder, {effect: 'recheck', enters: () => false, holds: () => true, namesOnly: true});
		try {
			return readdirSync(folder);
		} catch {
			return [];
		}
	}

	isProgram(...parts: string[]): boolean {
		const path = this.absolute(...parts);
		// As a whole file, since an installer may make it executable last.
		this.inputs?.optional([path], 'recheck');
		try {
			accessSync(path, constants.X_OK);
			return statSync(path).isFile();
		} catch {
			return false;
		}
	}
}
