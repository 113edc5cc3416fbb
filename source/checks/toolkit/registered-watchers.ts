/** The files that a server has asked to be told of. Paths are absolute. */
import {isAbsolute, join, relative} from 'node:path';
import picomatch from 'picomatch';
import type {DidChangeWatchedFilesRegistrationOptions, FileSystemWatcher} from 'vscode-languageserver-protocol';
import {URI} from 'vscode-uri';
import type {FileChange} from '../../history/watch/types.js';
import {remembered} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import type {CheckerContext} from '../servers/adapter.js';

const KIND_BITS = {created: 1, changed: 2, deleted: 4};
const EVERY_KIND = 7;

export interface RegisteredWatcher {
	/** The folder below which its pattern can match. */
	folder: string;
	pattern: string;
	wants(path: string, kind?: FileChange['kind']): boolean;
}

const parsed = new WeakMap<FileSystemWatcher, RegisteredWatcher>();

function parse({globPattern, kind: kinds = EVERY_KIND}: FileSystemWatcher, project: string): RegisteredWatcher {
	const {baseUri, pattern} =
		typeof globPattern === 'string' ? {baseUri: undefined, pattern: globPattern} : globPattern;
	const uri = typeof baseUri === 'string' ? baseUri : baseUri?.uri;
	// Parentheses are plain characters in the protocol's globs.
	const {base, glob} = picomatch.scan(pattern.replace(/[()!+@](?<!\[!)/g, '\\$&'), {unescape: true});
	const folder = isAbsolute(base) ? base : join(uri ? URI.parse(uri).fsPath : project, base);
	const matches = glob ? picomatch(glob, {dot: true, posix: true}) : (below: string) => below === '';
	return {
		folder: folder.replace(/(?<=.)\/$/, ''),
		pattern: glob,
		wants(path, kind) {
			const wantsKind = (kinds & (kind ? KIND_BITS[kind] : EVERY_KIND)) !== 0;
			return wantsKind && isWithin(folder, path) && matches(relative(folder, path));
		},
	};
}

/** Each watcher is the same object for as long as it stays registered. */
export const registeredWatchers = ({connection, project}: CheckerContext): RegisteredWatcher[] =>
	connection
		.registered('workspace/didChangeWatchedFiles')
		.flatMap(({registerOptions}) => (registerOptions as DidChangeWatchedFilesRegistrationOptions)?.watchers ?? [])
		.map(registered => remembered(parsed, registered, () => parse(registered, project)));
