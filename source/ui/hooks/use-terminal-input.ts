import {useCallback, useEffect} from 'react';
import {messageFor} from '../../system/bug-log.js';
import {useScreen} from '../state/screen-state.js';
import type {Input} from '../terminal/input.js';
import {useTerminal} from './use-terminal.js';

/** Gives the way to show in the footer why something that the person asked for has failed. */
export function useReportFailure(): (error: unknown) => void {
	const {say} = useScreen();
	return useCallback(
		error => {
			const {cause, nextStep} = messageFor(error, 'handling a key');
			say(`${cause} ${nextStep}`);
		},
		[say],
	);
}

/** Ink's `useInput`, with pastes and the mouse. If the handler returns a promise, the next key waits for it. */
export function useTerminalInput(handle: (input: Input) => unknown, isActive = true): void {
	const {inputs} = useTerminal();
	const report = useReportFailure();
	useEffect(() => {
		if (!isActive) return;
		function listener(input: Input): void {
			try {
				const work = handle(input);
				if (work instanceof Promise) inputs.waitFor(work.catch(report));
			} catch (error) {
				report(error);
			}
		}
		inputs.on('input', listener);
		return () => void inputs.off('input', listener);
	}, [inputs, handle, isActive, report]);
}
