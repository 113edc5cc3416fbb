/** Finds the edits that only reformat, which are no work to read. */
import QuickLRU from 'quick-lru';
import {textOfVersion} from '../history/checked-text.js';
import type {Recorder} from '../history/recorder/create-recorder.js';
import {isReformatting} from '../languages/syntax/formatting.js';
import type {FileTransition} from '../model/undo.js';
import {remembered} from '../system/collections.js';
import {lettersOf} from '../system/relaid-lines.js';
import type {Remote} from '../system/remote.js';

const known = new QuickLRU<string, Promise<boolean>>({maxSize: 5000});

async function onlyReformats({id, path}: FileTransition & {id: number}, recorder: Remote<Recorder>) {
	const versions = await recorder.versions(id);
	if (versions?.before.kind !== 'text' || versions.after.kind !== 'text') return false;
	const before = textOfVersion(versions.before) ?? '';
	const after = textOfVersion(versions.after) ?? '';
	// Bytes that are not UTF-8 all read alike.
	const isExact = !versions.before.text.includes('\ufffd') && versions.before.mode === versions.after.mode;
	return isExact && lettersOf(before) === lettersOf(after) && isReformatting(path, before, after);
}

export async function reformatsAmong(editIds: readonly number[], recorder: Remote<Recorder>): Promise<number[]> {
	const found: number[] = [];
	for (const edit of await recorder.transitionsOfEdits(editIds)) {
		const key = `${edit.path} ${edit.before} ${edit.after}`;
		const isMove = edit.fromPath !== undefined;
		if (!isMove && (await remembered(known, key, () => onlyReformats(edit, recorder)))) found.push(edit.id);
	}
	return found;
}
