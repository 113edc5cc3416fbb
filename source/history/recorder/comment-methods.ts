/** The recorder's methods for comments. Those that write throw if the store fails, so that none is lost in silence. */

import {sessionIdsOf} from '../../model/agent-id.js';
import type {CommentAnchor, CommentDraft, CommentRecord, LineRange} from '../../model/comments.js';
import {UserError} from '../../system/errors.js';
import {count} from '../../system/words.js';
import {anchorIn, type CompareVersions, followAnchor, versionComparer} from '../comment-anchors.js';
import {textLines} from '../diff/file-diff.js';
import {Disk, type Reading} from '../disk.js';
import {ABSENT, type State} from '../state.js';
import type {Store} from '../store/store.js';
import type {RecorderOptions} from './types.js';

interface Access {
	read<Result>(use: (store: Store) => Result): Result | undefined;
	withStore<Result>(use: (store: Store) => Result): Result;
	options(): RecorderOptions;
	isWatching(): boolean;
}

/** An edit at a comment's lines. `sessionId` is left out unless an agent made it. */
export interface CommentTouch {
	editId: number;
	sessionId?: string;
	isKept: boolean;
}

const noSuchFile = (path: string) =>
	new UserError({cause: `There is no file ${path} in the project.`, nextStep: 'Name one of its files.'});

function noOneToTell(path: string): UserError {
	const cause = `No agent has edited ${path} and no session is live, so there is no one to tell.`;
	return new UserError({cause, nextStep: 'Run "sidelight init", and start your agent here.'}, 1);
}

function checkLines(path: string, [first, last]: LineRange, {state, bytes}: Reading): void {
	const length = textLines(state, () => bytes)?.length;
	// An empty file still has a place to point at, and the length of a binary or huge one is not known.
	const lastLine = length === undefined ? Number.MAX_SAFE_INTEGER : Math.max(1, length);
	if ([first, last].every(Number.isInteger) && first >= 1 && first <= last && last <= lastLine) return;
	const what = first === last ? `line ${first}` : `lines ${first}-${last}`;
	const has = length === undefined ? '' : `: it has ${count(length, 'line')}`;
	throw new UserError({cause: `${path} has no ${what}${has}.`, nextStep: 'Name lines of the file as it is now.'});
}

/** Stores a tracked file's bytes, so that lines can be followed from a version that no edit has recorded. */
function keepVersion({files, blobs}: Store, path: string, {state, bytes}: Reading): State {
	const recorded = files.get(path)?.state;
	if (bytes && recorded && recorded !== state) blobs.put(state, bytes);
	return state;
}

function touchesOf({log, reviewed}: Store, editIds: readonly number[]): CommentTouch[] {
	if (editIds.length === 0) return [];
	const kept = reviewed.of(editIds);
	return log.withIds(editIds).map(entry => ({
		editId: entry.id,
		sessionId: sessionIdsOf([entry])[0],
		isKept: kept.get(entry.id) === 'all',
	}));
}

export function commentMethods({read, withStore, options, isWatching}: Access) {
	const readDisk = (path: string): Reading => new Disk(options().root, options().maxFileBytes).read(path);

	/** A comment on a whole file may be about its deletion. */
	function checkedReading({path, lines}: CommentDraft): Reading {
		if (path.split('/').some(name => ['', '.', '..'].includes(name))) throw noSuchFile(path);
		const reading = readDisk(path);
		const isKnown = reading.state !== ABSENT || (!lines && withStore(({log}) => !!log.latestTouching(path)));
		if (!isKnown) throw noSuchFile(path);
		if (lines) checkLines(path, lines, reading);
		return reading;
	}

	/** With nothing watching, the file may have changed since the last edit on record. */
	function anchorOnDisk(store: Store, anchor: CommentAnchor, compare: CompareVersions): CommentAnchor {
		const recorded = store.files.get(anchor.path)?.state;
		if (!recorded) return anchor;
		return anchorIn(keepVersion(store, anchor.path, readDisk(anchor.path)), recorded, anchor, compare).anchor;
	}

	return {
		storedComments: () => read(store => store.comments.all()) ?? [],
		storeComment(draft: CommentDraft): CommentRecord {
			const {sessionId, path, lines, text} = draft;
			const reading = checkedReading(draft);
			if (sessionId === undefined) throw noOneToTell(path);
			return withStore(store => {
				const anchor = {path, lines, editId: store.log.lastId, version: keepVersion(store, path, reading)};
				return store.comments.add({sessionId, text, anchor});
			});
		},
		saveComments: (changed: readonly CommentRecord[], removedIds: readonly number[]) =>
			withStore(store =>
				store.transaction(() => {
					for (const record of changed) store.comments.update(record);
					store.comments.remove(removedIds);
				}),
			),
		/** Where each is now, and those of its earlier and its new touches that are on record. */
		followComments: (records: readonly CommentRecord[]) =>
			read(store => {
				const compare = versionComparer(store.blobs.load);
				return records.map(record => {
					const {anchor, touchedBy} = followAnchor(store.log, record.anchor, compare);
					return {
						id: record.id,
						anchor: isWatching() ? anchor : anchorOnDisk(store, anchor, compare),
						touches: touchesOf(store, [...record.touchedBy, ...touchedBy]),
					};
				});
			}) ?? [],
	};
}
