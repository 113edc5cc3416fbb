/** Notices a server whose output is not the protocol, or has no end. */
import type {StreamMessageReader} from 'vscode-jsonrpc/node';
import {floodMeter} from './health.js';
import type {ServerProcess} from './server-process.js';

const FLOOD_BYTES = 256 * 1024 * 1024;

export function watchOutput(
	server: ServerProcess,
	reader: StreamMessageReader,
	onMisbehaviour: (what: string) => void,
) {
	const isFlood = floodMeter(FLOOD_BYTES);
	let latest: Buffer | undefined;
	const garbage = () => {
		server.remember(`\n${latest?.subarray(0, 500)}`);
		onMisbehaviour('printed something that is not the language server protocol');
	};
	for (const stream of [server.stdout, server.stderr]) {
		stream.on('data', ({length}) => isFlood(length) && onMisbehaviour('flooded sidelight with output'));
	}
	server.stdout.on('data', (chunk: Buffer) => {
		const isFirst = !latest;
		latest = chunk;
		// The reader would wait without end for a header that never comes.
		if (isFirst && !'content-'.startsWith(chunk.toString('latin1', 0, 8).toLowerCase())) garbage();
	});
	reader.onError(garbage);
}
