/** Runs a command in a real pseudo-terminal and reads its screen as a terminal would show it. */
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import {until} from './command.js';
import {bin} from './scratch.js';

const KEYS = {
	enter: '\r',
	escape: '\x1b',
	tab: '\t',
	'shift-tab': '\x1b[Z',
	backspace: '\x7f',
	up: '\x1b[A',
	down: '\x1b[B',
	right: '\x1b[C',
	left: '\x1b[D',
	pageup: '\x1b[5~',
	pagedown: '\x1b[6~',
	'ctrl-c': '\x03',
	'ctrl-d': '\x04',
	'ctrl-j': '\n',
	'ctrl-u': '\x15',
	'ctrl-z': '\x1a',
};

const FRAME_START = '\x1b[?2026h';
const FRAME_END = '\x1b[?2026l';

export function openTerminal(project, args = [], options = {}) {
	const {
		columns = 120,
		rows = 36,
		env,
		command = [process.execPath, bin],
		cwd = project.root,
		background,
	} = options;
	const terminal = new xterm.Terminal({cols: columns, rows, allowProposedApi: true});
	const [program, ...leading] = command;
	const child = pty.spawn(program, [...leading, ...args], {
		cols: columns,
		rows,
		cwd,
		// As if over SSH, so that no test writes to the real clipboard.
		env: {...project.env, SSH_CONNECTION: 'test', ...env},
	});
	// Such as 'ffff/ffff/ffff'. Without it, this is a terminal that does not say.
	if (background)
		terminal.parser.registerOscHandler(11, () => child.write(`\x1b]11;rgb:${background}\x1b\\`) ?? true);
	let output = '';
	let unshown = '';
	let running = true;
	child.onData(data => {
		output += data;
		unshown += data;
		// A frame comes in pieces. As in a terminal with synchronised output, no test sees half of one.
		if (unshown.lastIndexOf(FRAME_START) > unshown.lastIndexOf(FRAME_END)) return;
		terminal.write(unshown);
		unshown = '';
	});
	const exited = new Promise(resolve => {
		child.onExit(({exitCode}) => {
			running = false;
			terminal.write(unshown, () => resolve(exitCode));
		});
	});
	project.beforeRemoval(() => {
		if (running) child.kill('SIGHUP');
		return exited;
	});

	const lines = () => {
		const buffer = terminal.buffer.active;
		return Array.from({length: terminal.rows}, (_, row) =>
			buffer.getLine(buffer.baseY + row).translateToString(true, 0, terminal.cols),
		);
	};
	const screen = () => lines().join('\n');
	const shows = wanted => (typeof wanted === 'string' ? screen().includes(wanted) : wanted.test(screen()));
	const waitUntil = (holds, what = String(holds)) => until(holds, () => `${what} on this screen:\n${screen()}`);

	return {
		pid: child.pid,
		child,
		terminal,
		exited,
		lines,
		screen,
		/** Everything that the program has written, escape sequences included. */
		output: () => output,
		/** Each is a key's name, or text to type. */
		press(...keys) {
			for (const key of keys) child.write(KEYS[key] ?? key);
		},
		waitUntil,
		waitFor: (...wanted) => waitUntil(() => wanted.every(shows), wanted.join(' and ')),
		waitForGone: (...unwanted) => waitUntil(() => !unwanted.some(shows), `the end of ${unwanted.join(' and ')}`),
		resize(newColumns, newRows) {
			terminal.resize(newColumns, newRows);
			child.resize(newColumns, newRows);
		},
	};
}
