/**
 * The streams that Ink runs on. On the terminal's own it would clear the screen for each full-height frame, draw
 * nothing where CI is set, and take fast typing or a paste for one key.
 */
import {Readable, Writable} from 'node:stream';

/** Passes on whole frames. */
export function inkStdout(getColumns: () => number, onFrame: (frame: string) => void): NodeJS.WriteStream {
	const stream = new Writable({
		decodeStrings: false,
		write(frame: string, _encoding, done) {
			// Ink also writes lone sequences to show and hide the cursor.
			if (frame.includes('\n')) onFrame(frame);
			done();
		},
	});
	return Object.defineProperty(stream, 'columns', {get: getColumns}) as NodeJS.WriteStream;
}

/** `type` gives Ink's `useInput` the bytes of one key, at once. */
export function inkStdin(): {stdin: NodeJS.ReadStream; type(bytes: string): void} {
	const stream = Object.assign(new Readable({read() {}}), {isTTY: true, setRawMode() {}, ref() {}, unref() {}});
	return {
		stdin: stream as unknown as NodeJS.ReadStream,
		type(bytes) {
			// A key that nothing listens for must not wait in the stream for the next menu.
			if (stream.listenerCount('readable') === 0) return;
			stream.push(bytes);
			stream.emit('readable');
		},
	};
}
