/** Runs an Ink app on the whole terminal. */
import {setImmediate as nextTurn} from 'node:timers/promises';
import chalk from 'chalk';
import {render} from 'ink';
import {type FunctionComponent, type ReactElement, useSyncExternalStore} from 'react';
import {inTime} from '../base/in-time.js';
import {ErrorBoundary} from './components/error-boundary.js';
import {fillInLines} from './components/lines.js';
import {TerminalContext, type TerminalServices} from './hooks/use-terminal.js';
import {createStore} from './state/store.js';
import {inkStdin, inkStdout} from './terminal/ink-streams.js';
import {InputQueue} from './terminal/input-queue.js';
import {Terminal} from './terminal/terminal.js';
import {withLook} from './text/paint.js';

const STOP_PATIENCE_MS = 10_000;

interface Options {
	ascii: boolean;
	mouse: boolean;
	/** Runs once the first frame is drawn. If it rejects, the app ends with that error. */
	start?(): Promise<void>;
	onSuspend?(): unknown;
	onResume?(): unknown;
	stop?(): Promise<void>;
}

/** Resolves when the person quits or a signal ends the app, with the terminal restored and `stop` done. */
export async function runScreen<Props extends object>(
	App: FunctionComponent<Props>,
	props: Props,
	options: Options,
): Promise<void> {
	// Ink styles its borders with chalk. Whether colours reach the terminal is for `withLook` alone to decide.
	chalk.level = 1;
	const look = {ascii: options.ascii, color: !process.env.NO_COLOR};
	const frame = createStore('');
	const resizes = createStore(0);
	const keysHandled = createStore(0);
	const quit = () => ink.unmount();
	const inputs = new InputQueue({render: () => keysHandled.set(keysHandled.get() + 1), quit});
	const terminal = new Terminal(options.mouse, {
		onInput: input => void inputs.push(input),
		onResize: () => resizes.set(resizes.get() + 1),
	});

	const {stdin, type} = inkStdin();
	inputs.on('input', input => {
		if (input.kind !== 'key') return;
		type(input.bytes);
		const hasAppFailed = inputs.listenerCount('input') === 1;
		if (hasAppFailed && ['q', 'ctrl-c'].includes(input.name)) quit();
	});
	const stdout = inkStdout(
		() => terminal.size.columns,
		text => {
			terminal.show(withLook(fillInLines(text), look).split('\n'));
			// Ink is still inside React's commit here.
			queueMicrotask(() => frame.set(text));
		},
	);

	async function suspend(): Promise<void> {
		await options.onSuspend?.();
		// The whole group, as the terminal would. This returns when the shell continues it.
		await terminal.lend(async () => process.kill(0, 'SIGTSTP'));
		await options.onResume?.();
	}
	const services: TerminalServices = {
		terminal,
		inputs,
		onLayout: frame.subscribe,
		onResize: resizes.subscribe,
		suspend,
	};
	const app = (
		<TerminalContext value={services}>
			<ErrorBoundary width={terminal.size.columns - 4}>
				<App {...props} />
			</ErrorBoundary>
		</TerminalContext>
	);

	function Root(): ReactElement {
		// A change in a store has React render at once, and all other changes with it.
		useSyncExternalStore(keysHandled.subscribe, keysHandled.get);
		return app;
	}

	terminal.hold();
	// `debug` has Ink write each frame whole, and at once.
	const ink = render(<Root />, {
		stdin,
		stdout,
		debug: true,
		exitOnCtrlC: false,
		patchConsole: false,
		isScreenReaderEnabled: false,
	});
	for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, quit);
	// While an editor has the terminal, Ctrl-c is meant for the editor.
	for (const signal of ['SIGINT', 'SIGQUIT']) process.on(signal, () => terminal.isHeld && quit());
	try {
		const ended = ink.waitUntilExit();
		const started = nextTurn().then(options.start);
		await Promise.race([ended, started.then(() => ended)]);
	} finally {
		quit();
		terminal.release();
		await inTime(Promise.resolve(options.stop?.()), STOP_PATIENCE_MS);
	}
}
