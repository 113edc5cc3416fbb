import {existsSync} from 'node:fs';

/** Why a program could not be run. Node's own message blames the program when it is the folder that is missing. */
export function runFailure(error: Error, cwd: string): string {
	return existsSync(cwd) ? error.message : `the folder to run it in, ${cwd}, is not there`;
}
