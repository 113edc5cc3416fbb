/** Lets one of many clients start an instance while the others wait. This only saves work: the store's lock decides. */
import {mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {dirname} from 'node:path';
import {codeOf, unlessSystemError} from '../system/errors.js';
import {removeFile} from '../system/json-file.js';
import {isRunning} from '../system/processes.js';
import {statOf} from '../system/stats.js';

const LONGEST_START_MS = 15_000;

const markerOf = (socketPath: string): string => `${socketPath}.starting`;

export function isStarting(socketPath: string): boolean {
	const marker = markerOf(socketPath);
	const ageMs = Date.now() - (statOf(marker)?.mtimeMs ?? 0);
	const pid = unlessSystemError(() => readFileSync(marker, 'utf8'));
	// It is empty for an instant after it is made.
	return pid === '' ? ageMs < 1000 : ageMs < LONGEST_START_MS && isRunning(Number(pid));
}

/** Returns the way to take the marker away, or undefined if another client holds it. Throws where none can be written. */
export function markStarting(socketPath: string): (() => void) | undefined {
	const marker = markerOf(socketPath);
	mkdirSync(dirname(marker), {recursive: true, mode: 0o700});
	try {
		writeFileSync(marker, String(process.pid), {flag: 'wx', mode: 0o600});
		return () => removeFile(marker);
	} catch (error) {
		if (codeOf(error) !== 'EEXIST') throw error;
		if (statOf(marker) && !isStarting(socketPath)) removeFile(marker);
		return undefined;
	}
}
