/** Where a call works, as seen from one project. */

import {resolve} from 'node:path';
import type {FileEffect, WritingCall} from '../../model/agent-events.js';
import {isInOtherTree} from '../../project/worktrees.js';
import {insideProject, realPath} from '../../system/real-path.js';
import {Spellings} from '../../system/spelling.js';

/** Relative to the project. Undefined for a real path outside it, or in another working tree. */
export const ownPath = (root: string, real: string): string | undefined =>
	isInOtherTree(root, real) ? undefined : insideProject(root, real);

export const namedPaths = (root: string, {cwd = '', paths}: WritingCall): string[] =>
	paths.map(path => realPath(resolve(root, cwd, path)));

export const startsIn = (root: string, {cwd = ''}: WritingCall): boolean =>
	!isInOtherTree(root, realPath(resolve(root, cwd)));

/** The files of this tree that a call names. Undefined for a call that works somewhere else. */
export function filesNamedBy(root: string, call: WritingCall): string[] | undefined {
	if (call.paths.length === 0) {
		const mentioned = Object.values(call.mentions ?? {}).flat();
		const worksHere = startsIn(root, call) || mentioned.some(path => ownPath(root, realPath(path)) !== undefined);
		return worksHere ? [] : undefined;
	}
	const own = namedPaths(root, call).map(path => ownPath(root, path));
	const spellings = new Spellings();
	const files = own
		.filter(path => path !== undefined)
		.filter(Boolean)
		.map(path => spellings.pathOnDisk(root, path));
	return files.length > 0 ? files : undefined;
}

/** What a call would do to each of those files. The path that a file is moved from is relative to the project too. */
export function effectsByFile(root: string, call: WritingCall): Map<string, FileEffect> {
	const fileAt = (path: string) => filesNamedBy(root, {...call, paths: [path]})?.[0];
	const effects = new Map<string, FileEffect>();
	for (const [at, path] of call.paths.entries()) {
		const file = fileAt(path);
		const effect = call.effect.kind === 'files' ? call.effect.effects[at] : call.effect;
		if (file === undefined || !effect || effect.kind === 'command') continue;
		const isMove = effect.kind === 'hunks' && effect.movedFrom !== undefined;
		effects.set(file, isMove ? {...effect, movedFrom: fileAt(effect.movedFrom ?? '')} : effect);
	}
	return effects;
}
