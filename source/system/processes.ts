import {codeOf, isSystemError} from './errors.js';

/** Returns whether the process is there. Signal 0 only asks. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
	// To the system, any other number means a whole group of processes.
	if (!Number.isInteger(pid) || pid <= 0 || pid >= 2 ** 31) return false;
	try {
		return process.kill(pid, name);
	} catch (error) {
		if (!isSystemError(error)) throw error;
		return codeOf(error) === 'EPERM';
	}
}

export const isRunning = (pid: number): boolean => signal(pid, 0);
