/** What the two ends of the socket do alike. */
import type {Socket} from 'node:net';
import {basename, dirname} from 'node:path';
import {createMessageConnection, SocketMessageReader, SocketMessageWriter} from 'vscode-jsonrpc/node';

// The limit is 104 bytes on macOS and 108 on Linux.
const LONGEST_ADDRESS = 100;
const LAST_MESSAGES_MS = 20;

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

/** Beside each socket is its process's id, for when that does not answer. */
export const pidFileOf = (socketPath: string): string => `${socketPath}.json`;

export function connectionOver(socket: Socket) {
	const reader = new SocketMessageReader(socket);
	// That timer repeats for ever if the socket closes in the middle of a message, so the process would never end.
	reader.partialMessageTimeout = 0;
	const connection = createMessageConnection(reader, new SocketMessageWriter(socket));
	// Messages are handled one a turn, so the last ones may still wait when the socket closes.
	connection.onClose(() => setTimeout(() => connection.dispose(), LAST_MESSAGES_MS));
	return connection;
}
