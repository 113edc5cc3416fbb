import {execFile} from 'node:child_process';
import {groupBy} from '../../system/collections.js';
import {ignoreSystemError} from '../../system/errors.js';
import {reachable} from '../../system/reachable.js';

/** Gives the resident megabytes of a process with all below it. Without `ps`, or for one that is gone, that is undefined. */
export async function processSizes(): Promise<(pid: number) => number | undefined> {
	const output = await new Promise<string>(resolve => {
		execFile('ps', ['-A', '-o', 'pid=,ppid=,rss='], {maxBuffer: 2 ** 26}, (_, stdout) => resolve(stdout));
	}).catch(ignoreSystemError);
	const rows = (output ?? '').split('\n').map(line => line.trim().split(/\s+/).map(Number));
	const kilobytes = new Map(rows.map(([pid, , size = 0]) => [pid, size]));
	const byParent = groupBy(rows, ([, parent]) => parent);
	const childrenOf = (pid: number) => byParent.get(pid)?.map(([child = 0]) => child) ?? [];
	return pid => {
		if (!kilobytes.has(pid)) return undefined;
		return [...reachable([pid], childrenOf)].reduce((sum, each) => sum + (kilobytes.get(each) ?? 0), 0) / 1024;
	};
}
