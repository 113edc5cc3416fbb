/** Finds the files that a program has open for writing. Processes come and go, and other users' are not shown. */

import {spawnSync} from 'node:child_process';
import {constants, readFileSync, readlinkSync} from 'node:fs';
import {join, relative} from 'node:path';
import {unlessSystemError} from './errors.js';
import {namesIn} from './folder-names.js';

const LSOF_PATIENCE_MS = 5000;

function byProc(paths: ReadonlySet<string>): string[] {
	const open: string[] = [];
	for (const pid of namesIn('/proc').filter(name => /^\d+$/.test(name))) {
		for (const descriptor of namesIn(`/proc/${pid}/fd`)) {
			const path = unlessSystemError(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`));
			if (path === undefined || !paths.has(path)) continue;
			const details = unlessSystemError(() => readFileSync(`/proc/${pid}/fdinfo/${descriptor}`, 'utf8')) ?? '';
			const flags = Number.parseInt(/^flags:\s*(\d+)/m.exec(details)?.[1] ?? '0', 8);
			if (flags & (constants.O_WRONLY | constants.O_RDWR)) open.push(path);
		}
	}
	return open;
}

/** Each line is a field: `a` gives the access of the file that the next `n` names. */
export function byLsof(paths: ReadonlySet<string>): string[] {
	const words = ['-nPw', '-F', 'an', '-u', String(process.getuid?.())];
	const env = {PATH: '/usr/sbin:/usr/bin', LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'};
	const {stdout} = spawnSync('lsof', words, {env, encoding: 'utf8', timeout: LSOF_PATIENCE_MS, maxBuffer: 2 ** 28});
	const written = Array.from((stdout ?? '').matchAll(/^a[wu]\nn(.*)/gm), ([, path = '']) => path);
	return written.filter(path => paths.has(path));
}

/** `root` is a real path, and the others are relative to it. */
export function openForWriting(root: string, paths: readonly string[]): Set<string> {
	if (paths.length === 0) return new Set();
	const absolute = new Set(paths.map(path => join(root, path)));
	const open = process.platform === 'linux' ? byProc(absolute) : byLsof(absolute);
	return new Set(open.map(path => relative(root, path)));
}
