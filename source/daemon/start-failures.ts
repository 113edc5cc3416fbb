/** Remembers why an instance could not start, so that hooks do not try again at every call. */
import {join} from 'node:path';
import type {ErrorMessage} from '../system/errors.js';
import {namesIn} from '../system/folder-names.js';
import {readJsonFile, removeFile, writeJsonFile} from '../system/json-file.js';
import {configPath, fingerprint, stateDir} from '../system/places.js';
import {statOf} from '../system/stats.js';
import {VERSION} from '../system/version.js';

/** The pause doubles with each failure. */
const PAUSE_MS = {first: 5 * 60_000, longest: 6 * 3_600_000};

export interface StartFailure {
	root: string;
	error: ErrorMessage;
	at: number;
	inARow: number;
	version: string;
	/** Whether a hook has shown it to the person. */
	isTold?: boolean;
}

const failuresDir = (): string => join(stateDir(), 'failures');
const pathOf = (root: string): string => join(failuresDir(), `${fingerprint(root)}.json`);

/** 0.2 stored the error as `trouble`. */
function read(path: string): StartFailure | undefined {
	const stored = readJsonFile(path);
	if (!stored) return undefined;
	const {trouble, ...failure} = stored;
	return {error: trouble, ...failure} as StartFailure;
}

export const startFailureOf = (root: string): StartFailure | undefined => read(pathOf(root));
export const startFailures = (): StartFailure[] =>
	namesIn(failuresDir())
		.map(name => read(join(failuresDir(), name)))
		.filter(failure => failure !== undefined);
export const forgetStartFailure = (root: string): void => removeFile(pathOf(root));
export const markTold = (failure: StartFailure): void =>
	void writeJsonFile(pathOf(failure.root), {...failure, isTold: true});

export function rememberStartFailure(root: string, error: ErrorMessage): void {
	const inARow = (startFailureOf(root)?.inARow ?? 0) + 1;
	writeJsonFile(pathOf(root), {root, error, at: Date.now(), inARow, version: VERSION} satisfies StartFailure);
}

/** Another config or another version may be just what was needed. */
export function isRetryDue({at, inARow, version}: StartFailure): boolean {
	const pauseMs = Math.min(PAUSE_MS.longest, PAUSE_MS.first * 2 ** (inARow - 1));
	return Date.now() > at + pauseMs || version !== VERSION || (statOf(configPath())?.mtimeMs ?? 0) > at;
}
