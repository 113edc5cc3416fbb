/**
 * Writes stored versions into a folder other than the project.
 * Invariant: no link in that folder is followed, since it may lead back into the project.
 */
import {mkdirSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {foldersAbove} from '../system/paths.js';
import type {Load} from './diff/file-diff.js';
import {lstatIfThere} from './disk.js';
import {ABSENT, isPlainFile, modeOf, type State} from './state.js';

function makeFolder(path: string): void {
	if (lstatIfThere(path)?.isDirectory()) return;
	rmSync(path, {force: true});
	mkdirSync(path);
}

/** Returns the files whose versions are not stored. Those are left as they are. */
export function writeVersions(folder: string, states: ReadonlyMap<string, State>, load: Load): string[] {
	const notStored: string[] = [];
	// Removals first: a file may have taken the place of a folder, or a folder that of a file.
	const ordered = [...states].sort(([, a], [, b]) => Number(b === ABSENT) - Number(a === ABSENT));
	for (const [path, state] of ordered) {
		const bytes = load(state);
		if (!bytes && state !== ABSENT) {
			notStored.push(path);
			continue;
		}
		for (const above of [...foldersAbove(path)].reverse()) makeFolder(join(folder, above));
		const target = join(folder, path);
		rmSync(target, {recursive: true, force: true});
		if (bytes && isPlainFile(state)) writeFileSync(target, bytes, {mode: modeOf(state) & 0o777, flag: 'wx'});
		else if (bytes) symlinkSync(bytes, target);
	}
	return notStored;
}
