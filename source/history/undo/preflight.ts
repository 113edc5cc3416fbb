/**
 * Looks at the disk for all that would stop an undo, before anything is written.
 * Invariant: what passes here overwrites only bytes that can be stored, and reaches nothing through a link.
 */

import {accessSync, constants, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {remembered} from '../../base/collections.js';
import {ignoreSystemError} from '../../base/trouble.js';
import {someOf} from '../../base/words.js';
import {type Disk, lstatIfThere, type Reading} from '../disk.js';
import {ABSENT, hashOf, isPlainFile, isUnstored, modeOf} from '../state.js';
import type {PathTransition, Refusal} from '../types.js';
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
	readonly #readings = new Map<string, Reading>();

	constructor(readonly disk: Disk) {}

	/** Read once, and kept without its bytes. */
	at(path: string): Reading {
		return remembered(this.#readings, path, () => ({...this.disk.read(path), bytes: undefined}));
	}

	refusal(transitions: PathTransition[], force: boolean): Refusal | undefined {
		const pathsWhere = (test: (each: PathTransition) => boolean) => transitions.filter(test).map(({path}) => path);
		const outside = pathsWhere(({path}) => path.split('/').some(name => ['', '.', '..'].includes(name)));
		if (outside.length > 0) return this.#blocked('outside', outside);
		const unstorable = pathsWhere(({path}) => isUnstored(this.at(path).state));
		if (unstorable.length > 0) return unrestorable(unstorable, unstorable.length < transitions.length);
		const drifted = pathsWhere(({path, before}) => this.at(path).state !== before);
		if (drifted.length > 0 && !force) return drift(drifted);

		const leaving = new Set(pathsWhere(({after}) => after === ABSENT));
		const arriving = new Set(pathsWhere(({after}) => after !== ABSENT));
		const tests = {
			'in-the-way': ({path, after}: PathTransition) => after !== ABSENT && !this.#hasRoom(path, leaving, arriving),
			'closed-folder': ({path}: PathTransition) =>
				!allows(join(this.disk.root, this.disk.nearestFolder(path)), constants.W_OK | constants.X_OK),
			'read-only': (each: PathTransition) => this.#isProtected(each),
		};
		for (const obstacle of ['in-the-way', 'closed-folder', 'read-only'] as const) {
			const paths = pathsWhere(tests[obstacle]);
			if (paths.length > 0) return this.#blocked(obstacle, paths);
		}
		return undefined;
	}

	#blocked(obstacle: keyof typeof OBSTACLES, paths: string[]): Refusal {
		const [what, nextStep] = OBSTACLES[obstacle];
		const subject = paths.length === 1 ? paths[0] : `Each of ${someOf(paths)}`;
		return cannotWrite(paths, {cause: `${subject} ${what}, so nothing was written.`, nextStep});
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
		if (outermost && !leaving.has(outermost) && lstatIfThere(join(root, outermost))) return false;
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
