import {closeSync, openSync, readSync} from 'node:fs';

/** Gives fewer bytes where the file ends. */
export function readBytes(path: string, start: number, length: number, into?: Buffer): Buffer {
	const buffer = into ?? Buffer.allocUnsafe(length);
	const descriptor = openSync(path, 'r');
	try {
		return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
	} finally {
		closeSync(descriptor);
	}
}
