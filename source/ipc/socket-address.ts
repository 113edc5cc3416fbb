import {basename, dirname} from 'node:path';

// The limit is 104 bytes on macOS and 108 on Linux.
const LONGEST_ADDRESS = 100;

/** Gives `use` an address for the socket. A path that is too long is reached from its own folder instead. */
export function atSocket<Result>(path: string, use: (address: string) => Result): Result {
	if (Buffer.byteLength(path) <= LONGEST_ADDRESS) return use(path);
	const before = process.cwd();
	process.chdir(dirname(path));
	try {
		return use(basename(path));
	} finally {
		process.chdir(before);
	}
}
