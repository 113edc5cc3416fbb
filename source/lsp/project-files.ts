/** The project's files, grouped so that an adapter finds its own without reading the whole list. */
import {existsSync, readFileSync} from 'node:fs';
import {basename, extname, join} from 'node:path';
import type {FileChange} from '../watch/types.js';

const INSTALLED = /(^|\/)(node_modules|site-packages|\.venv)(\/|$)/;

/** Whether a path belongs to an installed package rather than to the project's own code. */
export const isInstalled = (path: string): boolean => INSTALLED.test(path);

/** The folder of a path, where the project itself is the empty string. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const isWithin = (folder: string, path: string): boolean =>
	folder === '' || path === folder || path.startsWith(`${folder}/`);

/** A folder and those above it, nearest first, ending with the project itself. */
export const foldersUp = (folder: string): string[] => (folder ? [folder, ...foldersUp(folderOf(folder))] : ['']);

export class ProjectFiles {
	private readonly byExtension = new Map<string, Set<string>>();

	constructor(
		readonly root: string,
		paths: readonly string[],
	) {
		for (const path of paths) this.apply({path, kind: 'created'});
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
		return join(this.root, ...parts);
	}

	/** Asks the disk, so it also sees ignored files. */
	exists(...parts: string[]): boolean {
		return existsSync(this.absolute(...parts));
	}

	/** A config file's text. One that cannot be read says nothing, and its server will report it. */
	text(...parts: string[]): string {
		try {
			return new TextDecoder().decode(readFileSync(this.absolute(...parts)));
		} catch {
			return '';
		}
	}
}
