/** Finds the files that a program has open for writing. Only Linux tells; elsewhere none is found. */
import {constants, readFileSync, readlinkSync} from 'node:fs';
import {unlessSystemError} from './errors.js';
import {namesIn} from './folder-names.js';

/** Of these real paths. Processes end and close files at any time, and other users' are not shown. */
export function openForWriting(paths: ReadonlySet<string>): Set<string> {
	const open = new Set<string>();
	if (paths.size === 0) return open;
	for (const pid of namesIn('/proc').filter(name => /^\d+$/.test(name))) {
		for (const descriptor of namesIn(`/proc/${pid}/fd`)) {
			const path = unlessSystemError(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`));
			if (path === undefined || !paths.has(path)) continue;
			const details = unlessSystemError(() => readFileSync(`/proc/${pid}/fdinfo/${descriptor}`, 'utf8')) ?? '';
			const flags = Number.parseInt(/^flags:\s*(\d+)/m.exec(details)?.[1] ?? '0', 8);
			if (flags & (constants.O_WRONLY | constants.O_RDWR)) open.add(path);
		}
	}
	return open;
}
