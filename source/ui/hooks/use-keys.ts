import {createContext, useContext} from 'react';
import type {Action, Binding} from '../keys.js';
import {type ListName, useScreen} from '../state/screen-state.js';
import {useTerminalInput} from './use-terminal-input.js';

export type KeyHandlers = Partial<Record<Action, (key: string) => unknown>>;

/** The rows of the key table that apply now. */
export const BindingsContext = createContext<readonly Binding[]>([]);

/** Handles keys by the actions that the key table gives them. Pasted text is never keys. */
export function useKeys(handlers: KeyHandlers, isActive = true): void {
	const bindings = useContext(BindingsContext);
	useTerminalInput(input => {
		if (input.kind === 'action') return handlers[input.action as Action]?.(input.key);
		if (input.kind !== 'key') return undefined;
		const action = bindings.find(each => each.keys.includes(input.name))?.action;
		return action && handlers[action]?.(input.name);
	}, isActive);
}

/** A list takes its keys while it is active, even if the detail has the focus. `back` then belongs to the detail. */
export function useListKeys(list: ListName, {back, ...handlers}: KeyHandlers): void {
	const {activeList, isDetailFocused, overlay} = useScreen();
	useKeys(isDetailFocused ? handlers : {back, ...handlers}, activeList === list && !overlay);
}

/** The keys that move in a window of `height` rows. */
export function movementKeys(height: number, move: (rows: number) => unknown): KeyHandlers {
	const half = Math.max(1, Math.floor(height / 2));
	const page = Math.max(1, height - 1);
	return {
		down: () => move(1),
		up: () => move(-1),
		'half-down': () => move(half),
		'half-up': () => move(-half),
		'page-down': () => move(page),
		'page-up': () => move(-page),
		bottom: () => move(Number.POSITIVE_INFINITY),
		top: () => move(Number.NEGATIVE_INFINITY),
	};
}
