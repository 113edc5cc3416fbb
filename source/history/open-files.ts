/** Finds the files that a program has open for writing. Only Linux tells; elsewhere none is found. */
import {constants, readdirSync, readFileSync, readlinkSync} from 'node:fs';

/** Processes end and close files at any time, and other users' are not shown. */
function ifThere<Result>(read: () => Result): Result | undefined {
	try {
		return read();
	} catch {
		return undefined;
	}
}

/** Of these real paths. */
export function openForWriting(paths: ReadonlySet<string>): Set<string> {
	const open = new Set<string>();
	if (paths.size === 0) return open;
	const processes = ifThere(() => readdirSync('/proc'))?.filter(name => /^\d+$/.test(name)) ?? [];
	for (const pid of processes) {
		for (const descriptor of ifThere(() => readdirSync(`/proc/${pid}/fd`)) ?? []) {
			const path = ifThere(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`));
			if (path === undefined || !paths.has(path)) continue;
			const details = ifThere(() => readFileSync(`/proc/${pid}/fdinfo/${descriptor}`, 'utf8')) ?? '';
			const flags = Number.parseInt(/^flags:\s*(\d+)/m.exec(details)?.[1] ?? '0', 8);
			if (flags & (constants.O_WRONLY | constants.O_RDWR)) open.add(path);
		}
	}
	return open;
}
