/** What the system says of running processes. */
import {execFileSync} from 'node:child_process';
import {existsSync, readFileSync} from 'node:fs';

const TICKS_PER_SECOND = 100;

const ps = (...words) => execFileSync('ps', words, {encoding: 'utf8'});

/** Every live process, as {pid, parent, command}. One that only waits to be reaped is not live. */
export const processes = () =>
	ps('-A', '-ww', '-o', 'pid=,ppid=,stat=,args=')
		.split('\n')
		.map(line => /^\s*(\d+)\s+(\d+)\s+[^Z\s]\S*\s+(.*)/.exec(line))
		.filter(Boolean)
		.map(([, pid, parent, command]) => ({pid: Number(pid), parent: Number(parent), command}));

export const stillRunning = pids => processes().filter(({pid}) => pids.includes(pid));

export const childrenOf = pid => processes().flatMap(each => (each.parent === pid ? [each.pid] : []));

export const familyOf = pid => [pid, ...childrenOf(pid).flatMap(familyOf)];

export const residentMegabytes = pid => Number(ps('-o', 'rss=', '-p', String(pid))) / 1024;

/** Of these processes and all below them, at one moment. */
export function familyMegabytes(pids) {
	const rows = ps('-A', '-o', 'pid=,ppid=,rss=')
		.split('\n')
		.map(line => line.trim().split(/\s+/).map(Number));
	const sum = isWanted =>
		rows.filter(isWanted).reduce((total, [pid, , size]) => total + size + sum(row => row[1] === pid), 0);
	return sum(([pid]) => pids.includes(pid)) / 1024;
}

/** Linux only. */
export const peakMegabytes = pid =>
	Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

const statFields = pid => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').map(Number);

/** Of this process's children that have ended. Linux only. */
export const childCpuSeconds = () => (statFields('self')[13] + statFields('self')[14]) / TICKS_PER_SECOND;

export function cpuSeconds(pid) {
	// On Linux, ps gives only whole seconds.
	if (!existsSync('/proc/self/stat')) {
		const parts = ps('-o', 'time=', '-p', String(pid)).split(':');
		return parts.reduce((sum, part) => sum * 60 + Number(part), 0);
	}
	const fields = statFields(pid);
	return (fields[11] + fields[12]) / TICKS_PER_SECOND;
}
