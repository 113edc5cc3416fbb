/**
 * Results that were too large for the conversation, which the client keeps in files.
 * Invariant: whatever path a transcript names, only a plain file in the session's own tool-results folder is read.
 */
import {lstatSync} from 'node:fs';
import {join} from 'node:path';
import type {Spill} from '../../../../model/transcript-browser.js';
import {isSystemError, messageOf} from '../../../../system/errors.js';
import {readBytes} from '../../../../system/open-file.js';
import {byteSize} from '../../../../system/words.js';
import {sessionFolder} from '../sessions/layout.js';
import {claimedSpillPath, unwrap} from './result-text.js';

const MOST_BYTES = 1024 * 1024;

/** The name of the file that holds a result in full, if it was spilled. */
export const spilledName = (result: string): string | undefined => claimedSpillPath(result)?.split(/[/\\]/).at(-1);

const entryAt = (path: string) => lstatSync(path, {throwIfNoEntry: false});

export function loadSpilled(sessionPath: string, name: string): Spill {
	const folder = join(sessionFolder(sessionPath), 'tool-results');
	const path = join(folder, name);
	try {
		const isInRealFolders = [sessionFolder(sessionPath), folder].every(each => entryAt(each)?.isDirectory());
		const file = entryAt(path);
		if (!isInRealFolders || !file?.isFile()) {
			return {kind: 'missing', reason: `There is no plain file ${name} in the session's tool-results folder.`};
		}
		const text = readBytes(path, 0, Math.min(file.size, MOST_BYTES)).toString();
		const rest = file.size > MOST_BYTES ? `\n[… ${byteSize(file.size - MOST_BYTES)} more in ${path}]` : '';
		return {kind: 'loaded', text: unwrap(text + rest)};
	} catch (error) {
		if (!isSystemError(error)) throw error;
		return {kind: 'missing', reason: `Cannot read ${name}: ${messageOf(error)}`};
	}
}
