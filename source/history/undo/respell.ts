/**
 * Fits a plan to a disk on which `src` and `Src` are one folder, so that files cannot be in both.
 * Invariant: the plan shows every path as it will be on disk.
 */
import {memoized} from '../../system/collections.js';
import {childOf, isWithin, nameOf, parentOf} from '../../system/paths.js';
import {ABSENT, transitionsOf} from '../state.js';
import type {Draft} from './draft.js';

/** The folder that a file is to go into, if the disk has it under another spelling. */
function misspeltFolder({context: {disk}}: Draft, path: string): {wanted: string; onDisk: string} | undefined {
	const [wanted] = disk.missingFolders(path);
	if (wanted === undefined) return undefined;
	const onDisk = disk.spell(wanted);
	return onDisk !== wanted && disk.isRealFolder(onDisk) ? {wanted, onDisk} : undefined;
}

function move(draft: Draft, from: string, to: string): void {
	draft.set(to, draft.get(from));
	draft.set(from, ABSENT);
	draft.noteMove(from, to);
}

/** A folder that is empty, or that files move out of, is renamed with all else in it. Any other keeps its name, and takes the files in. */
export function respellFolders(draft: Draft): void {
	const steps = draft.steps();
	const leaving = steps.flatMap(transitionsOf).filter(({after}) => after === ABSENT);
	const filesIn = memoized((folder: string) =>
		draft.context.store.files.paths().filter(each => isWithin(folder, each)),
	);
	const renamed = new Set<string>();
	for (const {path, after} of steps) {
		const folder = after === ABSENT ? undefined : misspeltFolder(draft, path);
		if (!folder || renamed.has(folder.onDisk)) continue;
		const {wanted, onDisk} = folder;
		const inside = filesIn(onDisk);
		if (inside.length === 0 || leaving.some(each => isWithin(onDisk, each.path))) {
			renamed.add(onDisk);
			for (const each of inside) {
				const target = wanted + each.slice(onDisk.length);
				if (draft.get(each) !== ABSENT && draft.get(target) === ABSENT) move(draft, each, target);
			}
		} else {
			const target = childOf(draft.context.disk.spell(parentOf(path)), nameOf(path));
			if (draft.get(target) === ABSENT) move(draft, path, target);
			else draft.conflicts.set(target, {why: 'another file has been made in its place'});
		}
	}
}
