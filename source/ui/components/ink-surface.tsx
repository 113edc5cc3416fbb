/**
 * Runs Ink on streams of its own. On the real terminal it would clear the screen for each full-height frame, and draw
 * nothing where CI is set; here it hands over whole frames, and only the menu's keys reach it.
 */
import {PassThrough, Writable} from 'node:stream';
import {setImmediate as nextTurn} from 'node:timers/promises';
import {type Instance, render} from 'ink';
import type {View} from '../frame/compose.js';
import type {MenuListener} from './menu-box.js';
import {Screen} from './screen.js';
import {StandInContext, StandIns} from './stand-ins.js';

const MENU_KEYS = {up: 'k', down: 'j', enter: '\r'};

export class InkSurface {
	readonly #stdin = Object.assign(new PassThrough(), {isTTY: true, setRawMode() {}, ref() {}, unref() {}});
	readonly #stdout;
	readonly #standIns = new StandIns();
	#ink: Instance | undefined;

	constructor(
		onFrame: (rows: string[]) => void,
		private readonly listener: MenuListener,
	) {
		const write = (frame: string, _encoding: string, done: () => void) => {
			// Ink also writes lone sequences to show and hide the cursor.
			if (frame.includes('\n')) onFrame(this.#standIns.fillIn(frame));
			done();
		};
		this.#stdout = Object.assign(new Writable({decodeStrings: false, write}), {columns: 80});
	}

	draw(view: View): void {
		this.#stdout.columns = view.width;
		const screen = (
			<StandInContext value={this.#standIns}>
				<Screen view={view} listener={this.listener} />
			</StandInContext>
		);
		if (this.#ink) this.#ink.rerender(screen);
		else {
			this.#ink = render(screen, {
				stdin: this.#stdin as unknown as NodeJS.ReadStream,
				stdout: this.#stdout as unknown as NodeJS.WriteStream,
				debug: true,
				exitOnCtrlC: false,
				patchConsole: false,
				isScreenReaderEnabled: false,
			});
		}
	}

	/** Resolves once the menu has taken the key. */
	async press(key: keyof typeof MENU_KEYS): Promise<void> {
		// React attaches the menu's key handler in an effect, a turn after it is drawn.
		await nextTurn();
		this.#stdin.write(MENU_KEYS[key]);
		await nextTurn();
	}
}
