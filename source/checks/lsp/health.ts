/** Tells a working server from one that hangs, floods or prints something other than the protocol. */
import type {StreamMessageReader} from 'vscode-jsonrpc/node';
import type {ServerProcess} from './server-process.js';

const FLOOD_BYTES = 256 * 1024 * 1024;
const FLOOD_WINDOW_MS = 10_000;
const SILENCE_TICKS = 10;

/** Returns a function that adds to a count, and says whether it has passed the limit within one window. */
export function floodMeter(limit: number): (amount: number) => boolean {
	let since = 0;
	let total = 0;
	return amount => {
		const now = performance.now();
		if (now - since > FLOOD_WINDOW_MS) {
			since = now;
			total = 0;
		}
		total += amount;
		return total > limit;
	};
}

/** Counts ticks rather than time, so that a suspended sidelight or a sleeping laptop is not taken for a hang. */
export function watchSilence(limitMs: number, onHang: () => void): {reset(): void; stop(): void} {
	let ticks = 0;
	const timer = setInterval(() => {
		ticks++;
		if (ticks >= SILENCE_TICKS) onHang();
	}, limitMs / SILENCE_TICKS);
	return {
		reset() {
			ticks = 0;
		},
		stop: () => clearInterval(timer),
	};
}

export function watchOutput(
	server: ServerProcess,
	reader: StreamMessageReader,
	onMisbehaviour: (what: string, output?: string) => void,
) {
	const isFlood = floodMeter(FLOOD_BYTES);
	let latest: Buffer | undefined;
	const garbage = () =>
		onMisbehaviour('printed something that is not the language server protocol', `${latest?.subarray(0, 500)}`);
	for (const stream of [server.stdout, server.stderr]) {
		stream.on('data', ({length}) => {
			if (isFlood(length)) onMisbehaviour('flooded sidelight with output');
		});
	}
	server.stdout.on('data', (chunk: Buffer) => {
		const isFirst = !latest;
		latest = chunk;
		// The reader would wait without end for a header that never comes.
		const mayBeHeader = 'content-'.startsWith(chunk.toString('latin1', 0, 8).toLowerCase());
		if (isFirst && !mayBeHeader) garbage();
	});
	reader.onError(garbage);
}
