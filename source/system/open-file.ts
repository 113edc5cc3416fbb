import {closeSync, constants, openSync, readSync} from 'node:fs';

/** Opens no link, and does not wait for a FIFO. */
export const NO_FOLLOW = constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** With no flag for writing, the file is opened for reading. A new one is private. */
export function withOpenFile<Result>(path: string, flags: number, use: (file: number) => Result): Result {
	const file = openSync(path, flags, 0o600);
	try {
		return use(file);
	} finally {
		closeSync(file);
	}
}

/** Gives fewer bytes where the file ends. */
export const readBytes = (
	path: string,
	start: number,
	length: number,
	into: Buffer = Buffer.allocUnsafe(length),
): Buffer =>
	withOpenFile(path, constants.O_RDONLY, file => into.subarray(0, readSync(file, into, 0, length, start)));
