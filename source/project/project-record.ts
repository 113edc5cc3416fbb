/** Which folder each history belongs to. It is a file beside the store, so that reading it needs no lock. */
import {existsSync, statSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {unlessSystemError} from '../system/errors.js';
import {namesIn} from '../system/folder-names.js';
import {readJsonFile, writeJsonFile} from '../system/json-file.js';
import {storeDir} from './places.js';

const NAME = 'project.json';
const NAMES_KEPT = 50;

type ProjectRecord = {
	root: string;
	/** What a move within one file system keeps. Missing where the system does not say when a folder was made. */
	identity?: string;
	/** Some of what the folder held at its top, by which a copy of it is recognised. */
	names: string[];
	formerRoots: string[];
};

interface StoredHistory {
	folder: string;
	/** Missing for a history that has not been opened since format 1. */
	record: ProjectRecord | undefined;
}

function identityOf(folder: string): string | undefined {
	const stats = unlessSystemError(() => statSync(folder, {bigint: true}));
	// An inode alone is soon used again.
	return stats && stats.birthtimeNs > 0 ? `${stats.ino}:${stats.birthtimeNs}` : undefined;
}

/** Without one that can be read, a history is listed as one whose folder is not known, until it is next opened. */
function readRecord(folder: string): ProjectRecord | undefined {
	const record = readJsonFile(join(folder, NAME));
	const isWhole = typeof record?.root === 'string' && [record.names, record.formerRoots].every(Array.isArray);
	return isWhole ? (record as ProjectRecord) : undefined;
}

/** For the holder of the store's lock. `formerRoot` is for a history that had no record. */
export function writeRecord(folder: string, root: string, formerRoot?: string): void {
	const known = readRecord(folder);
	const roots = new Set([...(known?.formerRoots ?? []), known?.root ?? formerRoot ?? root]);
	roots.delete(root);
	const identity = identityOf(root);
	const record = {
		root,
		...(identity && {identity}),
		names: namesIn(root).slice(0, NAMES_KEPT),
		formerRoots: [...roots],
	};
	// A full disk must not keep anyone from reading the history. The next opening tries again.
	if (!isDeepStrictEqual(known, record)) writeJsonFile(join(folder, NAME), record);
}

export function storedHistories(): StoredHistory[] {
	const parent = dirname(storeDir('/'));
	const folders = namesIn(parent).map(name => join(parent, name));
	return folders.filter(folder => namesIn(folder).length > 0).map(folder => ({folder, record: readRecord(folder)}));
}

export const goneHistories = (): {folder: string; root: string}[] =>
	storedHistories().flatMap(({folder, record}) =>
		record && !existsSync(record.root) ? [{folder, root: record.root}] : [],
	);

/** The history that this very folder had under another name. */
export function movedHistoryOf(root: string, histories = storedHistories()): StoredHistory | undefined {
	const identity = identityOf(root);
	// A folder that is still at the other place too is mounted twice, and has not moved.
	return histories.find(
		({record}) => identity && record?.identity === identity && identityOf(record.root) !== identity,
	);
}

/** Where a project may have been before it was copied here, as a move to another disk does: it holds the same names. */
export function likelyFormerRoot(root: string): string | undefined {
	const names = new Set(namesIn(root));
	const likeness = (record: ProjectRecord) =>
		Number(basename(record.root) === basename(root)) +
		record.names.filter(name => names.has(name)).length / (record.names.length || 1);
	return storedHistories()
		.flatMap(({record}) => (record && !existsSync(record.root) && likeness(record) > 0.5 ? [record] : []))
		.sort((a, b) => likeness(b) - likeness(a))[0]?.root;
}

export function formerRootsOf(root: string): string[] {
	const record = readRecord(storeDir(root)) ?? movedHistoryOf(root)?.record;
	return record ? [record.root, ...record.formerRoots].filter(former => former !== root) : [];
}
