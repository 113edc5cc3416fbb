/**
 * The streams that Ink runs on. On the terminal's own it would clear the screen for each full-height frame, draw
 * nothing where CI is set, and take fast typing or a paste for one key.
 */
import {Readable, Writable} from 'node:stream';
import type {InputQueue} from './input-queue.js';

/** Passes on whole frames. */
export function inkStdout(terminal: {size: {columns: number}}, show: (frame: string) => void): NodeJS.WriteStream {
	function write(frame: string, _encoding: string, done: () => void): void {
		// Ink also writes lone sequences to show and hide the cursor.
		if (frame.includes('\n')) show(frame);
		done();
	}
	const stream = new Writable({decodeStrings: false, write});
	return Object.defineProperty(stream, 'columns', {get: () => terminal.size.columns}) as NodeJS.WriteStream;
}

/** Gives Ink's `useInput` the bytes of each key, in its turn. */
export function inkStdin(inputs: InputQueue): NodeJS.ReadStream {
	const stream = Object.assign(new Readable({read() {}}), {isTTY: true, setRawMode() {}, ref() {}, unref() {}});
	inputs.on('input', input => {
		// ink-select-input would take Ctrl-k for k.
		if (input.kind !== 'key' || input.name.startsWith('ctrl-')) return;
		// A key that nothing listens for must not wait for the next menu.
		if (stream.listenerCount('readable') === 0) return;
		stream.push(input.bytes);
		stream.emit('readable');
	});
	return stream as unknown as NodeJS.ReadStream;
}
