/**
 * Looks at the disk for all that would stop an undo, before anything is written.
 * Invariant: what passes here overwrites only bytes that can be stored, and reaches nothing through a link.
 */

import {accessSync, constants, readdirSync} from 'node:fs';
import {join} from 'node:path';
import type {PathTransition, Refusal} from '../../model/undo.js';
import {memoized} from '../../system/collections.js';
import {ignoreSystemError} from '../../system/errors.js';
import {someOf} from '../../system/words.js';
import type {Disk, Reading} from '../disk.js';
import {ABSENT, hashOf, isPlainFile, isUnstored, modeOf} from '../state.js';
import {cannotWrite, drift, unrestorable} from './refusals.js';

const OBSTACLES = {
	'read-only': ['is read-only', 'Make it writable with "chmod u+w", then try again.'],
	'closed-folder': ['is in a folder that cannot be written to', 'Make the folder writable, then try again.'],
	'in-the-way': [
		'cannot be put back, because a folder, link or other file is in its way',
		'Undo or move away what has taken its place, then try again.',
	],
	outside: ['is not a path in the project', 'Make a new plan.'],
} as const;

function blocked(obstacle: keyof typeof OBSTACLES, paths: string[]): Refusal {
	const [what, nextStep] = OBSTACLES[obstacle];
	const subject = paths.length === 1 ? paths[0] : `Each of ${someOf(paths)}`;
	return cannotWrite(paths, {cause: `${subject} ${what}, so nothing was written.`, nextStep});
}

function allows(path: string, access: number): boolean {
	try {
		accessSync(path, access);
		return true;
	} catch (error) {
		ignoreSystemError(error);
		return false;
	}
}

const isReadOnly = (state: string): boolean => isPlainFile(state) && (modeOf(state) & 0o200) === 0;

export class Preflight {
	/** Read once, and kept without its bytes. */
	readonly at = memoized((path: string): Reading => ({...this.disk.read(path), bytes: undefined}));

	constructor(readonly disk: Disk) {}

	refusal(transitions: PathTransition[], force: boolean): Refusal | undefined {
		const pathsWhere = (test: (each: PathTransition) => boolean) => transitions.filter(test).map(({path}) => path);
		const outside = pathsWhere(({path}) => path.split('/').some(name => ['', '.', '..'].includes(name)));
		if (outside.length > 0) return blocked('outside', outside);
		const unstorable = pathsWhere(({path}) => isUnstored(this.at(path).state));
		if (unstorable.length > 0) return unrestorable(unstorable, unstorable.length < transitions.length);
		const drifted = pathsWhere(({path, before}) => this.at(path).state !== before);
		if (drifted.length > 0 && !force) return drift(drifted);

		const leaving = new Set(pathsWhere(({after}) => after === ABSENT));
		const arriving = new Set(pathsWhere(({after}) => after !== ABSENT));
		const inTheWay = pathsWhere(({path, after}) => after !== ABSENT && !this.#hasRoom(path, leaving, arriving));
		if (inTheWay.length > 0) return blocked('in-the-way', inTheWay);
		const folderOf = (path: string) => join(this.disk.root, this.disk.nearestFolder(path));
		const closed = pathsWhere(({path}) => !allows(folderOf(path), constants.W_OK | constants.X_OK));
		if (closed.length > 0) return blocked('closed-folder', closed);
		const readOnly = pathsWhere(each => this.#isProtected(each));
		return readOnly.length > 0 ? blocked('read-only', readOnly) : undefined;
	}

	/** A rename would get past the file's own mode. That is right only where the mode is what is being taken back. */
	#isProtected({path, before, after}: PathTransition): boolean {
		const {state} = this.at(path);
		if (!isPlainFile(state) || after === ABSENT || hashOf(state) === hashOf(after)) return false;
		if (isReadOnly(state)) return isReadOnly(after) || !isReadOnly(before);
		return !allows(join(this.disk.root, path), constants.W_OK);
	}

	#hasRoom(path: string, leaving: Set<string>, arriving: Set<string>): boolean {
		const {root} = this.disk;
		const missing = this.disk.missingFolders(path);
		const [outermost] = missing;
		if (missing.some(folder => arriving.has(folder))) return false;
		if (outermost && !leaving.has(outermost) && this.disk.statsAt(outermost)) return false;
		const onDisk = this.disk.spell(path);
		if (onDisk !== path && !leaving.has(onDisk) && this.disk.statsAt(onDisk)) return false;
		const {state, stats} = this.at(path);
		if (state !== ABSENT || !stats) return true;
		const empties = (folder: string): boolean =>
			allows(join(root, folder), constants.R_OK) &&
			readdirSync(join(root, folder), {withFileTypes: true}).every(entry =>
				entry.isDirectory() ? empties(`${folder}/${entry.name}`) : leaving.has(`${folder}/${entry.name}`),
			);
		return stats.isDirectory() && empties(path);
	}
}
