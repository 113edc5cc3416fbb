/** Runs components with the real Ink, input queue and screen state, on a terminal that only records. */
import {render} from 'ink';
import {useSyncExternalStore} from 'react';
import {onTestFinished} from 'vitest';
import {fillInLines} from '../../source/ui/components/lines.js';
import {TerminalContext} from '../../source/ui/hooks/use-terminal.js';
import {ScreenProvider} from '../../source/ui/state/screen-state.js';
import {createStore} from '../../source/ui/state/store.js';
import {inkStdin, inkStdout} from '../../source/ui/terminal/ink-streams.js';
import {InputQueue} from '../../source/ui/terminal/input-queue.js';

export function inkApp(children, {firstList = 'sessions', columns = 80, terminal = {}} = {}) {
	const frame = createStore('');
	const handled = createStore(0);
	const inputs = new InputQueue({render: () => handled.set(handled.get() + 1), quit() {}});
	const services = {terminal, inputs, onLayout: frame.subscribe};
	const app = (
		<TerminalContext value={services}>
			<ScreenProvider firstList={firstList}>{children}</ScreenProvider>
		</TerminalContext>
	);
	function Root() {
		useSyncExternalStore(handled.subscribe, handled.get);
		return app;
	}
	function onFrame(text) {
		const filled = fillInLines(text);
		queueMicrotask(() => frame.set(filled));
	}
	const stdout = inkStdout(() => columns, onFrame);
	const ink = render(<Root />, {stdin: inkStdin().stdin, stdout, debug: true, patchConsole: false});
	onTestFinished(() => ink.unmount());
	return {
		inputs,
		frame: frame.get,
		/** Resolves once all that has changed so far is drawn. */
		settle: () => inputs.push({kind: 'paste', text: ''}),
	};
}
