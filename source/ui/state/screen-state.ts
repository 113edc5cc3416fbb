/** The focus, the overlay, the prompt and the message, in one reducer. */
import {useMemo, useReducer} from 'react';
import type {Choice} from '../undo/choices.js';
import {shareHook} from './share-hook.js';

export type ListName = 'diagnostics' | 'undo' | 'sessions';
export type PaneName = ListName | 'detail';

export type Overlay = {kind: 'help'} | {kind: 'baseline'} | {kind: 'undo' | 'redo'; choices: readonly Choice[]};

interface ScreenState {
	/** The list whose selection the detail shows. It has the focus unless the detail has. */
	activeList: ListName;
	isDetailFocused: boolean;
	isZoomed: boolean;
	overlay?: Overlay;
	/** The text being typed after `/`. */
	prompt?: string;
	message?: {text: string};
}

type ScreenAction =
	| {kind: 'focus'; pane: PaneName}
	| {kind: 'zoom'}
	| {kind: 'overlay'; overlay: Overlay | undefined}
	| {kind: 'prompt'; text: string | undefined}
	| {kind: 'say'; text: string}
	| {kind: 'dismiss'; message: ScreenState['message']};

function reduce(state: ScreenState, action: ScreenAction): ScreenState {
	switch (action.kind) {
		case 'focus':
			return action.pane === 'detail'
				? {...state, isDetailFocused: true}
				: {...state, isDetailFocused: false, activeList: action.pane};
		case 'zoom':
			return {...state, isZoomed: !state.isZoomed};
		case 'overlay':
			return {...state, overlay: action.overlay};
		case 'prompt':
			return {...state, prompt: action.text, isDetailFocused: false};
		case 'say':
			return {...state, message: {text: action.text}};
		case 'dismiss':
			// The key that dismisses one message may have brought the next.
			return state.message === action.message ? {...state, message: undefined} : state;
	}
}

function useScreenState({firstList}: {firstList: ListName}) {
	const [state, dispatch] = useReducer(reduce, {activeList: firstList, isDetailFocused: false, isZoomed: false});
	const actions = useMemo(
		() => ({
			focus: (pane: PaneName) => dispatch({kind: 'focus', pane}),
			toggleZoom: () => dispatch({kind: 'zoom'}),
			openOverlay: (overlay: Overlay) => dispatch({kind: 'overlay', overlay}),
			closeOverlay: () => dispatch({kind: 'overlay', overlay: undefined}),
			setPrompt: (text: string | undefined) => dispatch({kind: 'prompt', text}),
			say: (text: string) => dispatch({kind: 'say', text}),
			dismiss: (message: ScreenState['message']) => dispatch({kind: 'dismiss', message}),
		}),
		[],
	);
	return {...state, ...actions};
}

export const [ScreenProvider, useScreen] = shareHook(useScreenState);

/** An active list takes its own keys even while the detail has the focus. Only a focused one takes those that move. */
export function useListFocus(list: ListName): {isActive: boolean; isFocused: boolean} {
	const {activeList, isDetailFocused, overlay} = useScreen();
	const isActive = activeList === list && !overlay;
	return {isActive, isFocused: isActive && !isDetailFocused};
}
