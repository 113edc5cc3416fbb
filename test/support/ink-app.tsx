/** Runs components with the real Ink, input queue and screen state, on a terminal that only records. */
import {render} from 'ink';
import {onTestFinished} from 'vitest';
import {fillInLines} from '../../source/ui/components/lines.js';
import {TerminalProvider} from '../../source/ui/components/terminal-provider.js';
import {ScreenProvider} from '../../source/ui/state/screen-state.js';
import {inkStdin, inkStdout} from '../../source/ui/terminal/ink-streams.js';
import {InputQueue} from '../../source/ui/terminal/input-queue.js';

export function inkApp(children, {firstList = 'sessions', columns = 80, terminal = {}, onFrame} = {}) {
	let frame = '';
	const inputs = new InputQueue(() => {});
	const stdout = inkStdout({size: {columns}}, text => {
		frame = fillInLines(text);
		onFrame?.(frame);
	});
	const ink = render(
		<TerminalProvider terminal={terminal} inputs={inputs}>
			<ScreenProvider firstList={firstList}>{children}</ScreenProvider>
		</TerminalProvider>,
		{stdin: inkStdin(inputs), stdout, debug: true, patchConsole: false},
	);
	onTestFinished(() => ink.unmount());
	return {
		inputs,
		frame: () => frame,
		/** Resolves once React has rendered all that has changed so far. */
		settle: () => inputs.push({kind: 'paste', text: ''}),
	};
}
