/** Tells a server about files. Invariant: a document version is never used twice. */
import {readFile} from 'node:fs/promises';
import {extname, resolve} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import {addNew} from '../../system/collections.js';
import {ignoreUnreadable} from '../files/disk.js';
import type {CheckerContext, LanguageIds} from '../servers/adapter.js';

const CHANGE_TYPES = {created: 1, changed: 2, deleted: 3};
let lastVersion = 0;

export function tellChanges({connection}: CheckerContext, changes: readonly FileChange[]): void {
	if (changes.length === 0) return;
	connection.notify('workspace/didChangeWatchedFiles', {
		changes: changes.map(({path, kind}) => ({uri: connection.uri(path), type: CHANGE_TYPES[kind]})),
	});
}

export const existingPaths = (changes: readonly FileChange[]): string[] =>
	changes.filter(({kind}) => kind !== 'deleted').map(({path}) => path);

export const documentAt = ({connection}: CheckerContext, path: string) => ({
	textDocument: {uri: connection.uri(path)},
});

/** Without a byte order mark, which takes no column. Undefined for a file that is gone or cannot be read. */
export const readText = ({project}: CheckerContext, path: string): Promise<string | undefined> =>
	readFile(resolve(project, path)).then(bytes => new TextDecoder().decode(bytes), ignoreUnreadable);

export class Documents {
	readonly #opened = new Set<string>();
	readonly #context: CheckerContext;
	readonly #languageIds: LanguageIds;

	constructor(context: CheckerContext, languageIds: LanguageIds) {
		this.#context = context;
		this.#languageIds = languageIds;
	}

	isOpen(path: string): boolean {
		return this.#opened.has(path);
	}

	/** Opens the file, or replaces its open text, with what is on disk. Returns the version, if it could be read. */
	async show(path: string): Promise<number | undefined> {
		const text = await readText(this.#context, path);
		if (text !== undefined) return this.showText(path, text);
		this.close(path);
		return undefined;
	}

	showText(path: string, text: string): number {
		const {connection} = this.#context;
		const uri = connection.uri(path);
		const version = ++lastVersion;
		const languageId = this.#languageIds[extname(path)];
		if (addNew(this.#opened, path))
			connection.notify('textDocument/didOpen', {textDocument: {uri, version, languageId, text}});
		else connection.notify('textDocument/didChange', {textDocument: {uri, version}, contentChanges: [{text}]});
		return version;
	}

	close(path: string): void {
		if (!this.isOpen(path)) return;
		this.#opened.delete(path);
		this.#context.connection.notify('textDocument/didClose', documentAt(this.#context, path));
	}

	/** Replaces the text of each open file that has changed. */
	async refresh(changes: readonly FileChange[]): Promise<void> {
		for (const {path} of changes) if (this.isOpen(path)) await this.show(path);
	}

	/** Opens these files, as far as they can be read, and closes all others. */
	async keepOpen(paths: readonly string[]): Promise<void> {
		for (const path of paths) if (!this.isOpen(path)) await this.show(path);
		for (const path of this.#opened) if (!paths.includes(path)) this.close(path);
	}

	/** Keeps the file open for as long as the work takes. Undefined if it cannot be read. */
	async whileOpen<Result>(path: string, work: (version: number) => Promise<Result>): Promise<Result | undefined> {
		const version = await this.show(path);
		try {
			return version === undefined ? undefined : await work(version);
		} finally {
			this.close(path);
		}
	}
}
