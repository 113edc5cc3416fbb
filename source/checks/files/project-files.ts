/** The project's files, grouped so that an adapter finds its own without reading the whole list, and the disk around them. */
import {accessSync, constants, existsSync} from 'node:fs';
import {basename, extname, relative, resolve} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import {remembered} from '../../system/collections.js';
import {unlessSystemError} from '../../system/errors.js';
import {namesIn} from '../../system/folder-names.js';
import {isWithin} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import type {Inputs} from '../inputs/types.js';
import {ancestorsOf, isFile, isInstalled, textAt} from './disk.js';

export class ProjectFiles {
	/** The repositories in the project whose code must not run. Their files are not among the project's. */
	untrusted: readonly string[] = [];
	/** The look at the disk in which the project's scripts are read, once for all adapters. */
	forScripts: ProjectFiles | undefined;
	#byExtension = new Map<string, Set<string>>();
	#inputs: Inputs | undefined;

	constructor(
		readonly root: string,
		paths: readonly string[],
	) {
		this.apply(paths.map(path => ({path, kind: 'created'})));
	}

	/** The same files for one look at the disk, with each question noted as an input. */
	notingIn(inputs: Inputs | undefined): ProjectFiles {
		const noting = new ProjectFiles(this.root, []);
		noting.#byExtension = this.#byExtension;
		noting.untrusted = this.untrusted;
		noting.forScripts = this.forScripts;
		noting.#inputs = inputs;
		return noting;
	}

	/** Returns the paths that came or went. */
	apply(changes: readonly FileChange[]): string[] {
		const cameOrWent: string[] = [];
		for (const {path, kind} of changes) {
			const exists = kind !== 'deleted';
			if (isInstalled(path) || this.has(path) === exists) continue;
			const group = remembered(this.#byExtension, extname(path), () => new Set());
			if (exists) group.add(path);
			else group.delete(path);
			cameOrWent.push(path);
		}
		return cameOrWent;
	}

	has(path: string): boolean {
		return this.#byExtension.get(extname(path))?.has(path) ?? false;
	}

	all(): string[] {
		return this.withExtensions([...this.#byExtension.keys()]);
	}

	withExtensions(extensions: readonly string[]): string[] {
		return extensions.flatMap(extension => [...(this.#byExtension.get(extension) ?? [])]);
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

	/** Whether a path is the folder or lies below it. Either may be outside the project. */
	holds(folder: string, path: string): boolean {
		return isWithin(this.absolute(folder), this.absolute(path));
	}

	/** The untrusted folder that a path leads into, through links too. */
	untrustedFolderOf(path: string): string | undefined {
		return this.untrusted.find(folder => isWithin(realPath(this.absolute(folder)), realPath(this.absolute(path))));
	}

	/** A folder and all above it, nearest first, going on past the project as `..` and `../..`. */
	foldersToTop(folder: string): string[] {
		return ancestorsOf(this.absolute(folder)).map(above => this.relative(above));
	}

	/** Asks the disk, so it also sees ignored files. */
	exists(...parts: string[]): boolean {
		this.#inputs?.lookups([this.absolute(...parts)], 'recheck');
		return existsSync(this.absolute(...parts));
	}

	text(...parts: string[]): string {
		this.#inputs?.optional([this.absolute(...parts)], 'recheck');
		return textAt(this.absolute(...parts));
	}

	namesIn(...parts: string[]): string[] {
		const folder = this.absolute(...parts);
		this.#inputs?.folder(folder, {effect: 'recheck', holds: () => true, namesOnly: true});
		return namesIn(folder);
	}

	isProgram(...parts: string[]): boolean {
		const path = this.absolute(...parts);
		// Its contents are an input too, since an installer may make the file executable last.
		this.#inputs?.optional([path], 'recheck');
		if (!isFile(path) || this.untrustedFolderOf(path)) return false;
		return !!unlessSystemError(() => {
			accessSync(path, constants.X_OK);
			return true;
		});
	}
}
