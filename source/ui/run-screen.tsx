/** Runs an Ink app on the whole terminal. */
import {setImmediate as nextTurn} from 'node:timers/promises';
import chalk from 'chalk';
import {render} from 'ink';
import type {FC} from 'react';
import {inTime} from '../system/in-time.js';
import {ErrorBoundary} from './components/error-boundary.js';
import {fillInLines} from './components/lines.js';
import {TerminalProvider} from './components/terminal-provider.js';
import {inkStdin, inkStdout} from './terminal/ink-streams.js';
import {InputQueue} from './terminal/input-queue.js';
import {Terminal} from './terminal/terminal.js';
import {tintsFor} from './terminal/tints.js';
import {type Look, withLook} from './text/paint.js';

const STOP_PATIENCE_MS = 10_000;
/** `debug` has Ink write each frame whole. */
const INK_OPTIONS = {debug: true, exitOnCtrlC: false, patchConsole: false, isScreenReaderEnabled: false};

interface Options {
	ascii: boolean;
	mouse: boolean;
	/** Runs once the first frame is drawn. If it rejects, the app ends with that error. */
	start?(): Promise<void>;
	stop?(): Promise<void>;
}

/** Resolves when the person quits or a signal ends the app, with the terminal restored and `stop` done. */
export async function runScreen<P extends object>(App: FC<P>, props: P, options: Options): Promise<void> {
	// Ink styles its borders with chalk. Whether colours reach the terminal is for `withLook` alone to decide.
	chalk.level = 1;
	const look: Look = {ascii: options.ascii, color: !process.env.NO_COLOR, tints: tintsFor(undefined, process.env)};
	let frame = '';
	const show = () => terminal.show(withLook(frame, look).split('\n'));
	const quit = () => ink.unmount();
	const inputs = new InputQueue(quit);
	const terminal: Terminal = new Terminal(options.mouse, input => {
		if (input.kind !== 'background') return void inputs.push(input);
		look.tints = tintsFor(input.color, process.env);
		show();
	});
	const stdin = inkStdin(inputs);
	const stdout = inkStdout(terminal, made => {
		frame = fillInLines(made);
		show();
	});

	// Stops the whole process group, as the terminal would, and returns when the shell continues it.
	const suspend = () => terminal.lend(async () => void process.kill(0, 'SIGTSTP'));

	// An app that has failed as a whole takes no keys of its own.
	function quitOnKey(): void {
		inputs.on('input', input => {
			if (input.kind === 'key' && ['q', 'ctrl-c'].includes(input.name)) quit();
		});
	}

	const ink = render(
		<TerminalProvider terminal={terminal} inputs={inputs} suspend={suspend}>
			<ErrorBoundary width={terminal.size.columns - 4} onFail={quitOnKey}>
				<App {...props} />
			</ErrorBoundary>
		</TerminalProvider>,
		{stdin, stdout, ...INK_OPTIONS},
	);
	for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, quit);
	// While an editor has the terminal, Ctrl-c is meant for the editor.
	for (const signal of ['SIGINT', 'SIGQUIT']) process.on(signal, () => terminal.isHeld && quit());
	try {
		const ended = ink.waitUntilExit();
		// The panes are only drawn in Ink's second frame, once they have been measured.
		await nextTurn();
		terminal.hold();
		if (look.color) terminal.askBackground();
		await Promise.race([ended, options.start?.().then(() => ended) ?? ended]);
	} finally {
		quit();
		terminal.release();
		await inTime(Promise.resolve(options.stop?.()), STOP_PATIENCE_MS);
	}
}
