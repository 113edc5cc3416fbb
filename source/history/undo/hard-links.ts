/** Writing a file writes all its names, so a plan must show, and the log must get, the other tracked ones too. */

import {isUndoTarget, pathsOf} from '../../model/edits.js';
import type {PathTransition, UndoWork} from '../../model/undo.js';
import {isPlainFile} from '../state.js';
import type {UndoContext} from './draft.js';
import type {Preflight} from './preflight.js';

export function joinHardLinks({store}: UndoContext, {steps, marks}: UndoWork, preflight: Preflight): void {
	const inodeAt = (path: string) => {
		const {stats} = preflight.at(path);
		return stats && stats.nlink > 1 ? String(stats.ino) : undefined;
	};
	const rewritten = steps.filter(
		step => step.fromPath === undefined && isPlainFile(step.before) && isPlainFile(step.after),
	);
	const linked = new Map(rewritten.map(step => [inodeAt(step.path), step]));
	linked.delete(undefined);
	if (linked.size === 0) return;

	const planned = new Set(steps.flatMap(pathsOf));
	const changeKey = ({before, after}: PathTransition) => `${before} ${after}`;
	const undone = new Set(store.log.withIds(marks.undone).map(changeKey));
	for (const [path, state, stamp] of store.files.all()) {
		const inode = stamp.slice(0, stamp.indexOf(':'));
		const twin = linked.get(inode);
		if (!twin || planned.has(path) || state !== twin.before || inodeAt(path) !== inode) continue;
		steps.push({...twin, path});
		const same = store.log.touching(path).findLast(entry => isUndoTarget(entry) && undone.has(changeKey(entry)));
		if (same) marks.undone.push(same.id);
	}
}
