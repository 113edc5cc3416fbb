import {createContext, useContext, useEffect, useSyncExternalStore} from 'react';
import type {ValueStore} from '../state/store.js';
import type {InputQueue} from '../terminal/input-queue.js';
import type {Terminal} from '../terminal/terminal.js';

/** What Ink does not give an app: keys one at a time, pastes, the mouse, and the terminal itself. */
export interface TerminalServices {
	terminal: Terminal;
	inputs: InputQueue;
	/** Calls back each time that Ink has laid the boxes out. */
	onLayout: ValueStore<unknown>['subscribe'];
	suspend(): Promise<void>;
}

export const TerminalContext = createContext<TerminalServices | undefined>(undefined);

export function useTerminal(): TerminalServices {
	const services = useContext(TerminalContext);
	if (!services) throw new Error('The app must be started with runScreen.');
	return services;
}

function onResize(listener: () => void): () => void {
	process.stdout.on('resize', listener);
	return () => process.stdout.off('resize', listener);
}

export function useTerminalSize(): Terminal['size'] {
	const {terminal} = useTerminal();
	const columns = useSyncExternalStore(onResize, () => terminal.size.columns);
	const rows = useSyncExternalStore(onResize, () => terminal.size.rows);
	return {columns, rows};
}

export function useTerminalTitle(title: string): void {
	const {terminal} = useTerminal();
	useEffect(() => terminal.setTitle(title), [terminal, title]);
}
