/** Runs a workspace on the terminal: takes keys one at a time, and draws when something has changed. */
import {isDeepStrictEqual} from 'node:util';
import {inTime} from '../../base/in-time.js';
import {messageOf} from '../../base/trouble.js';
import {InkSurface} from '../components/ink-surface.js';
import {runEditor} from '../terminal/editor.js';
import type {Input} from '../terminal/input.js';
import {Terminal} from '../terminal/terminal.js';
import type {Look} from '../text/paint.js';
import {compose, type View} from './compose.js';
import {dispatch, type Effects} from './dispatch.js';
import {FrameState} from './frame-state.js';
import {Scroller} from './scroller.js';
import type {FrameHost, Workspace} from './workspace.js';

// Changes that no key caused are drawn at most this often, and ages are refreshed this often.
const FRAME_GAP_MS = 100;
const CLOCK_MS = 5000;
const STOP_PATIENCE_MS = 10_000;

class Frame {
	readonly state: FrameState;
	readonly terminal: Terminal;
	readonly #surface: InkSurface;
	readonly #waiting: Input[] = [];
	#isHandling = false;
	#menuWork: Promise<unknown> | undefined;
	#menus = 0;
	#view: View | undefined;
	#drawnAt = 0;
	#timer: NodeJS.Timeout | undefined;

	constructor(
		createWorkspace: (host: FrameHost) => Workspace,
		private readonly look: Look & {mouse: boolean},
		private readonly quit: () => void,
	) {
		this.state = new FrameState(() => createWorkspace(this.#host()));
		this.terminal = new Terminal(look.mouse, {
			onInput: input => void this.#take(input),
			onInvalid: () => {
				this.#view = undefined;
				this.draw();
			},
		});
		const menu = () => (this.state.overlay?.kind === 'menu' ? this.state.overlay.menu : undefined);
		this.#surface = new InkSurface(
			rows => {
				this.terminal.show(Array.from({length: this.terminal.size.rows}, (_, row) => rows[row] ?? ''));
			},
			{
				onHighlight: index => {
					this.#menuWork = menu()?.highlight(index);
				},
				onSelect: () => {
					this.#menuWork = menu()
						?.choose()
						.then(isDone => {
							if (isDone) this.state.overlay = undefined;
						});
				},
			},
		);
	}

	draw(): void {
		clearTimeout(this.#timer);
		this.#timer = undefined;
		if (!this.terminal.isHeld) return;
		const view = compose(this.state, this.terminal.size, this.look);
		this.terminal.setTitle(this.state.workspace.title());
		if (isDeepStrictEqual(view, this.#view)) return;
		this.#view = view;
		this.#surface.draw(view);
		this.#drawnAt = Date.now();
	}

	async suspend(): Promise<void> {
		await this.state.workspace.suspended(true);
		// The whole group, as the terminal would. This returns when the shell continues it.
		await this.terminal.lend(async () => process.kill(0, 'SIGTSTP'));
		await this.state.workspace.suspended(false);
	}

	#redraw(): void {
		this.#timer ??= setTimeout(() => this.draw(), Math.max(0, this.#drawnAt + FRAME_GAP_MS - Date.now()));
	}

	async #take(input: Input): Promise<void> {
		const isInterrupt = input.kind === 'key' && input.name === 'ctrl-c';
		if (this.#isHandling && isInterrupt) return this.quit();
		this.#waiting.push(input);
		if (this.#isHandling) return;
		this.#isHandling = true;
		// Lets the rest of a chunk queue up, so that it is drawn once.
		await undefined;
		for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
			await dispatch(this.state, next, this.#effects).catch(error => {
				this.state.message = messageOf(error);
			});
			// Panes learn their size and rows as they are composed, and the next key must act on what this one left.
			if (this.#waiting.length > 0) compose(this.state, this.terminal.size, this.look);
		}
		this.#isHandling = false;
		this.draw();
	}

	readonly #effects: Effects = {
		quit: () => this.quit(),
		suspend: () => this.suspend(),
		repaint: () => this.terminal.invalidate(),
		pressInMenu: async key => {
			this.draw();
			await this.#surface.press(key);
			await this.#menuWork;
		},
	};

	#host(): FrameHost {
		const say = (message: string | undefined) => {
			this.state.message = message;
			this.#redraw();
		};
		return {
			redraw: () => this.#redraw(),
			say,
			ring: () => this.terminal.ring(),
			copy: (text, what) => {
				this.terminal.copy(text);
				say(`Copied ${what}.`);
			},
			edit: async (path, line) => say(await this.terminal.lend(() => runEditor(path, line))),
			focus: pane => this.state.focus(this.state.workspace.panes.indexOf(pane)),
			focusDetail: () => this.state.focus(this.state.workspace.panes.length),
			isFocused: pane => this.state.pane === pane,
			openMenu: menu => {
				this.state.overlay = {kind: 'menu', menu, scroller: new Scroller(), id: ++this.#menus};
				this.#redraw();
			},
		};
	}
}

/** Resolves when the person quits or a signal ends the app, with the terminal restored and the workspace stopped. */
export async function runFrame(
	createWorkspace: (host: FrameHost) => Workspace,
	settings: {ascii: boolean; mouse: boolean},
): Promise<void> {
	let quit = () => {};
	const ended = new Promise<void>(resolve => {
		quit = resolve;
	});
	const frame = new Frame(createWorkspace, {...settings, color: !process.env.NO_COLOR}, quit);
	const {terminal, state} = frame;
	for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, quit);
	// While an editor has the terminal, Ctrl-c is meant for the editor.
	for (const signal of ['SIGINT', 'SIGQUIT']) process.on(signal, () => terminal.isHeld && quit());
	const clock = setInterval(() => frame.draw(), CLOCK_MS);
	try {
		terminal.hold();
		await Promise.race([ended, state.workspace.start().then(() => ended)]);
	} finally {
		clearInterval(clock);
		terminal.release();
		await inTime(state.workspace.stop(), STOP_PATIENCE_MS);
	}
}
