/** What the two ends of the socket do alike. */
import type {Socket} from 'node:net';
import {basename, dirname} from 'node:path';
import {createMessageConnection, SocketMessageReader, SocketMessageWriter} from 'vscode-jsonrpc/node';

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

export function connectionOver(socket: Socket) {
	const connection = createMessageConnection(new SocketMessageReader(socket), new SocketMessageWriter(socket));
	connection.onClose(() => connection.dispose());
	return connection;
}
