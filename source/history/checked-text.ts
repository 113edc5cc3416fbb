/** The text that a file's problems are placed in. Without it, they are paired by their wording and column alone. */
import {readFileSync, statSync} from 'node:fs';
import type {Version} from '../model/diffs.js';
import {isSystemError} from '../system/errors.js';

const LARGEST_FOLLOWED_FILE = 4 * 1024 * 1024;

export function textOnDisk(absolute: string): {text: string; changedAt: number} {
	try {
		const stats = statSync(absolute);
		const isFollowed = stats.isFile() && stats.size <= LARGEST_FOLLOWED_FILE;
		const text = isFollowed ? new TextDecoder().decode(readFileSync(absolute)) : '';
		return {text, changedAt: statSync(absolute).ctimeMs};
	} catch (error) {
		if (!isSystemError(error)) throw error;
		// It has just gone, and the batch that says so will clear its problems.
		return {text: '', changedAt: 0};
	}
}

export const textOfVersion = (version: Version | undefined): string | undefined =>
	version?.kind === 'text' && version.text.length <= LARGEST_FOLLOWED_FILE
		? version.text.replace(/^\ufeff/, '')
		: undefined;
