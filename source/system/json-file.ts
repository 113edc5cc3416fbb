/** Small private files that several processes share. They only add detail, so a failure to read or write one is no fault. */
import {existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync} from 'node:fs';
import {dirname} from 'node:path';
import {unlessSystemError} from './errors.js';
import {type Fields, parseFields} from './fields.js';

/** The hook asks for many that are not there, and a thrown error costs far more than a look. */
export const readJsonFile = (path: string): Fields | undefined =>
	existsSync(path) ? unlessSystemError(() => parseFields(readFileSync(path, 'utf8'))) : undefined;

/** A reader sees all of it or none. Returns whether it was written. */
export function writeJsonFile(path: string, value: object): boolean {
	const temporary = `${path}.${process.pid}.new`;
	const written = unlessSystemError(() => {
		mkdirSync(dirname(path), {recursive: true, mode: 0o700});
		writeFileSync(temporary, JSON.stringify(value), {mode: 0o600});
		renameSync(temporary, path);
		return true;
	});
	if (!written) removeFile(temporary);
	return written ?? false;
}

export const removeFile = (path: string): void => unlessSystemError(() => rmSync(path, {force: true}));
