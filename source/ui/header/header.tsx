import {basename} from 'node:path';
import {memo, type ReactElement, useEffect} from 'react';
import {count} from '../../base/words.js';
import {Lines} from '../components/lines.js';
import {useTerminal, useTerminalSize, useTerminalTitle} from '../hooks/use-terminal.js';
import {useEngine, useModel} from '../state/engine-state.js';
import {headerLine} from './header-line.js';
import {type HookSettings, useHookState} from './use-hook-state.js';

/** Rings when a check ends with new errors, and the one before it had none. */
function useBell(isOn: boolean): void {
	const {terminal} = useTerminal();
	const {onEvent} = useEngine();
	useEffect(() => {
		let hadErrors = false;
		return onEvent(event => {
			if (event.kind !== 'settled') return;
			if (isOn && event.errors > 0 && !hadErrors) terminal.ring();
			hadErrors = event.errors > 0;
		});
	}, [isOn, onEvent, terminal]);
}

/** The state of the project at a glance: the top row, the terminal's title and its bell. */
export const Header = memo(function Header(props: {hookSettings: HookSettings; bell: boolean}): ReactElement {
	const model = useModel(whole => whole);
	const hookState = useHookState(props.hookSettings);
	const width = useTerminalSize().columns - 2;
	const {errors} = model.counts;
	useTerminalTitle(`${errors > 0 ? `${count(errors, 'new error')} - ` : ''}sidelight ${basename(model.root)}`);
	useBell(props.bell);
	return <Lines width={width} lines={[headerLine(model, hookState, width)]} />;
});
