/**
 * Holds the terminal while the app runs.
 * Invariant: however the process ends, short of SIGKILL, the terminal is left as it was found.
 */
import {printableLine} from '../../system/printable.js';
import {copyToClipboard} from './clipboard.js';
import {type Input, isLoneKey, isOpenPaste, parseInput} from './input.js';
import {Painter} from './painter.js';

// How long a lone Escape waits to turn out to be the start of a sequence.
const ESCAPE_WAIT_MS = 25;
// A lone key after a pause of this length is typed, and shows that a paste has lost its end.
const PASTE_PAUSE_MS = 500;
// Alternate screen, saved title, hidden cursor, no wrapping at the edge, pastes marked as such.
const TAKE = '\x1b[?1049h\x1b[22;0t\x1b[?25l\x1b[?7l\x1b[?2004h';
const GIVE_BACK = '\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[23;0t\x1b[?1049l';
const MOUSE = {on: '\x1b[?1000h\x1b[?1006h', off: '\x1b[?1006l\x1b[?1000l'};

export class Terminal {
	readonly #painter = new Painter(text => this.#write(text));
	#isHeld = false;
	#title = '';
	#unparsed = '';
	#receivedAt = 0;
	#escapeTimer: NodeJS.Timeout | undefined;
	#rows: readonly string[] = [];

	constructor(
		private readonly mouse: boolean,
		private readonly onInput: (input: Input) => void,
	) {
		process.stdin.setEncoding('utf8').on('data', (chunk: string) => this.#receive(chunk));
		// A terminal that has been closed fails reads; the hang-up signal then ends the app.
		process.stdin.on('error', () => {});
		process.stdout.on('resize', () => this.#painter.forget());
		// Before Node prints an uncaught error, which the alternate screen would otherwise swallow.
		process.on('uncaughtExceptionMonitor', () => this.release());
		process.on('exit', () => this.release());
	}

	get isHeld(): boolean {
		return this.#isHeld;
	}

	get size(): {columns: number; rows: number} {
		return {columns: process.stdout.columns || 80, rows: process.stdout.rows || 24};
	}

	hold(): void {
		process.stdin.setRawMode(true).resume();
		this.#isHeld = true;
		this.#write(TAKE + (this.mouse ? MOUSE.on : ''));
		this.setTitle(this.#title);
		this.invalidate();
	}

	release(): void {
		if (!this.#isHeld) return;
		this.#write((this.mouse ? MOUSE.off : '') + GIVE_BACK);
		this.#isHeld = false;
		process.stdin.setRawMode(false).pause();
	}

	/** Lets another program, or the shell, have the terminal until `use` is done. */
	async lend<Result>(use: () => Promise<Result>): Promise<Result> {
		this.release();
		try {
			return await use();
		} finally {
			this.hold();
			// A resize meanwhile was signalled to the shell alone. This has Node read the size again.
			process.kill(process.pid, 'SIGWINCH');
		}
	}

	invalidate(): void {
		this.#painter.forget();
		this.show(this.#rows);
	}

	show(rows: readonly string[]): void {
		this.#rows = rows;
		const {columns, rows: height} = this.size;
		const filled = Array.from({length: height}, (_, row) => rows[row] ?? '');
		this.#painter.paint(filled, columns);
	}

	setTitle(title: string): void {
		if (title !== '') this.#write(`\x1b]2;${printableLine(title)}\x1b\\`);
		this.#title = title;
	}

	/** The answer, if one comes, is an input. */
	askBackground(): void {
		this.#write('\x1b]11;?\x1b\\');
	}

	ring(): void {
		this.#write('\x07');
	}

	/** Several terminals ignore OSC 52, so that is only for where the system's clipboard is out of reach. */
	async copy(text: string): Promise<void> {
		if (await copyToClipboard(text)) return;
		this.#write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x1b\\`);
	}

	#write(text: string): void {
		if (this.#isHeld) process.stdout.write(text);
	}

	#receive(chunk: string): void {
		clearTimeout(this.#escapeTimer);
		const hasPaused = Date.now() - this.#receivedAt >= PASTE_PAUSE_MS;
		this.#receivedAt = Date.now();
		if (hasPaused && isOpenPaste(this.#unparsed) && isLoneKey(chunk)) this.#parse('', true);
		this.#parse(chunk, false);
		if (isOpenPaste(this.#unparsed)) {
			if (!chunk.endsWith('\x03')) return;
			this.#parse('', true);
			this.#parse('\x03', true);
		} else if (this.#unparsed !== '') {
			this.#escapeTimer = setTimeout(() => this.#parse('', true), ESCAPE_WAIT_MS);
		}
	}

	#parse(chunk: string, isFinal: boolean): void {
		const {inputs, rest} = parseInput(this.#unparsed + chunk, isFinal);
		this.#unparsed = rest;
		for (const input of inputs) this.onInput(input);
	}
}
