/** A tree that is there again, or has only moved, gets back what its store had left to git. */
import type {ErrorMessage} from '../../system/errors.js';
import {count} from '../../system/words.js';
import type {Disk} from '../disk.js';
import {hashOf} from '../state.js';
import {readFromGit} from '../store/left-to-git.js';
import type {Store} from '../store/store.js';

export function lackedByGit(repository: string | undefined, objects: readonly string[]): ErrorMessage {
	return {
		cause: `git no longer has ${count(objects.length, 'version')} that this history left to ${repository} when its worktree was removed, such as the object ${objects[0]}.`,
		nextStep:
			'Only committed contents were left there. Put the repository or a clone of it back at that place, or fetch them into it.',
	};
}

/** Gives a notice of what is to be had nowhere. That is tried again at the next opening. */
export function takeBackFromGit(store: Store, disk: Disk): ErrorMessage | undefined {
	const {leftToGit, blobs, files} = store;
	const repository = leftToGit.repository();
	if (repository === undefined) return undefined;
	function restore(found: ReadonlyMap<string, Buffer>): void {
		store.transaction(() => {
			for (const [hash, bytes] of found) {
				blobs.secure(hash, bytes);
				leftToGit.remove(hash);
			}
		});
	}
	// The tree may be part of another clone by now, or its repository may have moved.
	for (const place of [repository, disk.root])
		for (const found of readFromGit(place, leftToGit.all())) restore(found);

	// A file that has not changed is not stored again, and its next edit could not be undone.
	const lacking = new Set(leftToGit.all().map(({hash}) => hash));
	for (const [path] of files.all().filter(([, state]) => lacking.has(hashOf(state)))) {
		const {state, bytes} = disk.read(path);
		if (bytes && lacking.has(hashOf(state))) restore(new Map([[hashOf(state), bytes]]));
	}
	const objects = leftToGit.all().map(({object}) => object);
	if (objects.length > 0) return lackedByGit(repository, objects);
	store.setFact('repository', undefined);
	return undefined;
}
