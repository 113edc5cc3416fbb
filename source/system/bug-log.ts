/** Errors that sidelight did not expect are its own bugs. They go, with their stacks, to one bounded log. */
import {appendFileSync, mkdirSync, renameSync} from 'node:fs';
import {join} from 'node:path';
import {inspect} from 'node:util';
import QuickLRU from 'quick-lru';
import {type ErrorMessage, isUserError, messageOf, unlessSystemError} from './errors.js';
import {stateDir} from './places.js';
import {printable} from './printable.js';
import {statOf} from './stats.js';

/** A full log replaces the one before it, so the two together stay near twice this size. */
const FULL_BYTES = 256 * 1024;
const LONGEST_ENTRY = 16 * 1024;

/** An error that repeats in a loop would otherwise push all others out of the log. */
const loggedLately = new QuickLRU<string, true>({maxSize: 100, maxAge: 60_000});

export const bugLogPath = (): string => join(stateDir(), 'bugs.log');

function append(entry: string): void {
	const path = bugLogPath();
	// With no room for the log, the person still gets the message.
	unlessSystemError(() => {
		mkdirSync(stateDir(), {recursive: true, mode: 0o700});
		if ((statOf(path)?.size ?? 0) >= FULL_BYTES) renameSync(path, `${path}.old`);
		appendFileSync(path, entry, {mode: 0o600});
	});
}

/** Logs the error, and returns the words for the person. `activity` completes "while …", as "reading a transcript" does. */
export function logBug(error: unknown, activity: string): ErrorMessage {
	const text = printable(inspect(error));
	// Known by where it was thrown, since its message may name another file each time.
	const key = (text.match(/^ +at .*/gm)?.join() ?? text).slice(0, LONGEST_ENTRY);
	if (!loggedLately.has(key)) {
		loggedLately.set(key, true);
		// The middle goes, so that a long message leaves room for the stack.
		const kept =
			text.length > LONGEST_ENTRY ? `${text.slice(0, LONGEST_ENTRY / 2)}…${text.slice(-LONGEST_ENTRY / 2)}` : text;
		append(`${new Date().toISOString()} while ${activity}\n${kept}\n\n`);
	}
	return {
		cause: `sidelight hit a bug of its own while ${activity}: ${messageOf(error)}`,
		nextStep: `Please report it, with the end of ${bugLogPath()}.`,
	};
}

/** The words for any error. One that was not meant for the person is logged as a bug. */
export const messageFor = (error: unknown, activity: string): ErrorMessage =>
	isUserError(error) ? error.details : logBug(error, activity);
