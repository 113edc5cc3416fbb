/** Errors that sidelight did not expect are its own bugs. They go, with their stacks, to one bounded log. */
import {appendFileSync, mkdirSync, renameSync, statSync} from 'node:fs';
import {join} from 'node:path';
import {inspect} from 'node:util';
import {stateDir} from './places.js';
import {printable} from './printable.js';
import {isSystemError, messageOf, type Trouble} from './trouble.js';

/** A full log replaces the one before it, so the two together stay near twice this size. */
const FULL_BYTES = 256 * 1024;
const LONGEST_ENTRY = 16 * 1024;

export const bugLogPath = (): string => join(stateDir(), 'bugs.log');

function append(entry: string): void {
	const path = bugLogPath();
	try {
		mkdirSync(stateDir(), {recursive: true, mode: 0o700});
		if ((statSync(path, {throwIfNoEntry: false})?.size ?? 0) >= FULL_BYTES) renameSync(path, `${path}.old`);
		appendFileSync(path, entry, {mode: 0o600});
	} catch (error) {
		// With no room for the log, the person still gets the message.
		if (!isSystemError(error)) throw error;
	}
}

/** Logs the error, and returns the words for the person. `activity` completes "while …", as "reading a transcript" does. */
export function logBug(error: unknown, activity: string): Trouble {
	append(`${new Date().toISOString()} while ${activity}\n${printable(inspect(error).slice(0, LONGEST_ENTRY))}\n\n`);
	return {
		cause: `sidelight hit a bug of its own while ${activity}: ${messageOf(error)}`,
		nextStep: `Please report it, with the end of ${bugLogPath()}.`,
	};
}
