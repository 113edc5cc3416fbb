/**
 * Writes changes as a patch for programs.
 * Invariant: `git apply` takes it, in either direction, and the result is exact to the byte.
 */
import {hash} from 'node:crypto';
import {join, relative} from 'node:path';
import type {PatchOutcome} from '../../model/diffs.js';
import type {FileTransition} from '../../model/undo.js';
import {fileHeader, hunkText, nameLines} from '../../model/words/unified-diff.js';
import {repositoryTop} from '../../project/repository.js';
import {gitLine} from '../../project/run-git.js';
import type {ErrorMessage} from '../../system/errors.js';
import {lineChanges, splitLines} from '../../system/line-changes.js';
import {byteSize} from '../../system/words.js';
import {ABSENT, isPlainFile, modeOf, type State, sizeOf, transitionsOf} from '../state.js';
import {binaryPatch} from './binary-patch.js';
import {changeOf, type Load} from './file-diff.js';
import {hunksOf} from './hunks.js';

const LARGEST_AS_TEXT = 32 * 2 ** 20;
const LARGEST = 100 * 2 ** 20;
const LARGEST_IN_ALL = 3 * LARGEST;
const NOTHING = Buffer.alloc(0);

function indexLine(root: string, versions: (Buffer | undefined)[]): string {
	const algorithm = gitLine(root, 'rev-parse', '--show-object-format') === 'sha256' ? 'sha256' : 'sha1';
	const ids = versions.map(bytes => {
		const id = hash(algorithm, Buffer.concat([Buffer.from(`blob ${bytes?.length}\0`), bytes ?? NOTHING]));
		return bytes ? id : '0'.repeat(id.length);
	});
	return `index ${ids.join('..')}\n`;
}

function patchOf(root: string, step: FileTransition, load: Load): Buffer {
	const before = load(step.before);
	const after = load(step.after);
	const old = before ?? NOTHING;
	const next = after ?? NOTHING;
	const modes = {before: before && modeOf(step.before), after: after && modeOf(step.after)};
	const file = {...step, change: changeOf(step), modes};
	const header = fileHeader(file);
	const isSame = old.equals(next);
	if (isSame && header.length > 1) return Buffer.from(`${header.join('\n')}\n`);
	// Git refuses a patch with nothing in it, which is all that it would see of a change from 644 to 600.
	if (isSame || [old, next].some(bytes => bytes.length > LARGEST_AS_TEXT || bytes.includes(0)))
		return Buffer.from(`${header.join('\n')}\n${indexLine(root, [before, after])}${binaryPatch(old, next)}`);

	const oldLines = splitLines(old.toString('latin1'));
	const newLines = splitLines(next.toString('latin1'));
	const hunks = hunksOf(lineChanges(oldLines, newLines), oldLines, newLines, {decode: line => line});
	return Buffer.concat([
		Buffer.from(`${[...header, ...nameLines(file)].join('\n')}\n`),
		Buffer.from(`${hunks.map(hunkText).join('\n')}\n`, 'latin1'),
	]);
}

/** To git, a file that becomes a link is one deletion and one creation. */
function stepsFor(step: FileTransition): FileTransition[] {
	const {path, fromPath = path, before, after} = step;
	const keepsType = before === ABSENT || after === ABSENT || isPlainFile(before) === isPlainFile(after);
	return keepsType ? [step] : transitionsOf({...step, fromPath});
}

/** `prefix` is the project's path in its repository. */
function filePatch(root: string, prefix: string, change: FileTransition, load: Load): Buffer[] | ErrorMessage {
	const {path, fromPath, before, after} = change;
	const states = [before, after].filter(state => state !== ABSENT);
	if (states.some(state => sizeOf(state) > LARGEST)) {
		const cause = `${path} is over ${byteSize(LARGEST)}, the limit for a patch.`;
		return {cause, nextStep: 'Leave out --raw for a summary.'};
	}
	const contents = new Map<State, Buffer | undefined>(states.map(state => [state, load(state)]));
	if ([...contents.values()].includes(undefined)) {
		const cause = `No patch can be made, because a version of ${path} is not stored.`;
		return {cause, nextStep: 'To keep larger files from now on, raise "maxFileMegabytes" in the config.'};
	}
	const step = {path: join(prefix, path), fromPath: fromPath && join(prefix, fromPath), before, after};
	return stepsFor(step).map(each => patchOf(root, each, state => contents.get(state)));
}

export function gitPatch(root: string, changes: Iterable<{step: FileTransition; load: Load}>): PatchOutcome {
	// Git reads paths from the repository's top, and passes over those that it takes to be elsewhere.
	const prefix = relative(repositoryTop(root) ?? root, root);
	const pieces: Buffer[] = [];
	let size = 0;
	for (const {step, load} of changes) {
		const patch = filePatch(root, prefix, step, load);
		if (!Array.isArray(patch)) return {kind: 'refused', error: patch};
		for (const piece of patch) size += piece.length;
		if (size > LARGEST_IN_ALL) {
			const cause = `The patch would be over ${byteSize(LARGEST_IN_ALL)}, the limit.`;
			return {kind: 'refused', error: {cause, nextStep: 'Name the files or folders that you want.'}};
		}
		pieces.push(...patch);
	}
	return {kind: 'patch', base64: Buffer.concat(pieces).toString('base64')};
}
