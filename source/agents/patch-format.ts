/** Reads the patches that OpenAI's models write, which begin with `*** Begin Patch`. Several clients take them. */
import type {FileEffect, PatchHunk, WritingCall} from '../model/agent-events.js';

const FILE_HEADING = /^\s*\*\*\* (Add|Update|Delete) File: (.+)/;
const MOVE = /^\*\*\* Move to: (.+)/;

export interface PatchedFile {
	action: 'Add' | 'Update' | 'Delete';
	path: string;
	movedTo?: string;
	/** An added file has one, with all its lines. */
	hunks: PatchHunk[];
}

export function patchedFiles(patch: string): PatchedFile[] {
	const files: PatchedFile[] = [];
	let hunk: PatchHunk | undefined;
	for (const line of patch.trim().split(/\r?\n/)) {
		const file = files.at(-1);
		const [, action, path] = FILE_HEADING.exec(line) ?? [];
		const movedTo = MOVE.exec(line)?.[1];
		// Within an update, a leading space makes it a line of the file.
		if (action && path && !(hunk && file?.action === 'Update' && line.startsWith(' '))) {
			files.push({action: action as PatchedFile['action'], path: path.trim(), hunks: []});
			hunk = undefined;
		} else if (line.trim() === '*** End Patch' && !line.startsWith(' ')) {
			break;
		} else if (file && movedTo) {
			file.movedTo = movedTo.trim();
		} else if (hunk && line === '*** End of File') {
			hunk.isAtEnd = true;
		} else if (file && line.startsWith('@@')) {
			hunk = {below: line.slice(2).trim() || undefined, lines: []};
			file.hunks.push(hunk);
		} else if (file && (/^[ +-]/.test(line) || (hunk && file.action === 'Update' && line === ''))) {
			if (!hunk) {
				hunk = {lines: []};
				file.hunks.push(hunk);
			}
			hunk.lines.push(line || ' ');
		}
	}
	return files;
}

function effectsOf({action, path, movedTo = path, hunks}: PatchedFile): [path: string, effect: FileEffect][] {
	if (action === 'Delete') return [[path, {kind: 'deletion'}]];
	if (action === 'Add') {
		const lines = hunks.flatMap(hunk => hunk.lines).map(line => `${line.slice(1)}\n`);
		return [[path, {kind: 'lines', text: lines.join('')}]];
	}
	if (movedTo === path) return [[path, {kind: 'hunks', hunks}]];
	return [
		[path, {kind: 'deletion'}],
		[movedTo, {kind: 'hunks', hunks, movedFrom: path}],
	];
}

export function patchWork(files: readonly PatchedFile[]): Pick<WritingCall, 'paths' | 'effect'> {
	const all = files.flatMap(effectsOf);
	return {paths: all.map(([path]) => path), effect: {kind: 'files', effects: all.map(([, effect]) => effect)}};
}
