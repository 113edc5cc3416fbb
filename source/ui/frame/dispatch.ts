/** Decides what a key, a paste or the mouse does. */
import type {Action} from '../keys.js';
import type {Input} from '../terminal/input.js';
import type {FrameState} from './frame-state.js';
import {Scroller} from './scroller.js';

const LONGEST_QUERY = 500;

/** What lies outside the state. */
export interface Effects {
	quit(): void;
	suspend(): Promise<void>;
	repaint(): void;
	/** Hands a key to the menu's own list, which answers by highlighting or choosing. */
	pressInMenu(key: 'up' | 'down' | 'enter'): Promise<void>;
}

async function editPrompt(state: FrameState, typed: string, input: Input): Promise<void> {
	const key = input.kind === 'key' ? input.name : '';
	if (key === 'enter' || key === 'esc' || key === 'ctrl-c' || (key === 'backspace' && typed === '')) {
		state.prompt = undefined;
		return state.pane.setQuery(key === 'enter' ? typed : '', true);
	}
	let next = typed;
	if (input.kind === 'paste') next += input.text.replace(/\s+/g, ' ');
	else if (key === 'backspace') next = Array.from(typed).slice(0, -1).join('');
	else if (key === 'ctrl-u') next = '';
	else if (key === 'ctrl-w') next = typed.replace(/\S*\s*$/, '');
	else if (Array.from(key).length === 1) next += key;
	state.prompt = next.slice(0, LONGEST_QUERY);
	if (next !== typed) await state.pane.setQuery(state.prompt, false);
}

async function actInOverlay(state: FrameState, action: Action, key: string, effects: Effects): Promise<void> {
	const {overlay} = state;
	if (!overlay) return;
	if (action === 'back' || action === 'help' || key === 'q') state.overlay = undefined;
	else if (overlay.kind === 'help') overlay.scroller.move(action);
	else if (action === 'up' || action === 'down' || action === 'enter') await effects.pressInMenu(action);
	else if (!overlay.scroller.move(action)) await overlay.menu.act(action);
}

async function act(state: FrameState, action: Action, key: string): Promise<void> {
	const stops = state.workspace.panes.length + 1;
	switch (action) {
		case 'focus':
			return state.focus(Number(key) - 1);
		case 'next-pane':
			return state.focus((state.focusIndex + 1) % stops);
		case 'previous-pane':
			return state.focus((state.focusIndex + stops - 1) % stops);
		case 'zoom':
			state.isZoomed = !state.isZoomed;
			return;
		case 'help':
			state.overlay = {kind: 'help', scroller: new Scroller()};
			return;
		case 'query':
			state.focus(state.activeList);
			state.prompt = '';
			return;
		case 'detail-down':
		case 'detail-up':
			state.detailScroller.move(action);
			return;
	}
	if (state.isDetailFocused && action === 'back') return state.focus(state.activeList);
	if (state.isDetailFocused && state.detailScroller.move(action)) return;
	const {pane} = state;
	if (!(await state.workspace.act(action, pane))) await pane.act(action);
}

async function point(state: FrameState, input: Extract<Input, {x: number}>): Promise<void> {
	const row = input.y - 1;
	const slot = state.slots.find(
		({x, y, width, height}) => input.x >= x && input.x < x + width && row >= y && row < y + height,
	);
	if (input.kind === 'click') {
		if (slot && !state.overlay) state.focus(slot.shows === 'detail' ? state.workspace.panes.length : slot.shows);
	} else if (state.overlay || slot?.shows === 'detail') {
		(state.overlay?.scroller ?? state.detailScroller).move(`detail-${input.direction}`);
	} else if (slot) {
		await state.workspace.panes[slot.shows as number]?.act(input.direction);
	}
}

export async function dispatch(state: FrameState, input: Input, effects: Effects): Promise<void> {
	if (input.kind === 'wheel' || input.kind === 'click') return point(state, input);
	state.message = undefined;
	if (state.prompt !== undefined) return editPrompt(state, state.prompt, input);
	// Pasted text must never act as keys: "z" and a line break would undo an edit.
	if (input.kind === 'paste') return;

	const action = state.bindings.find(each => each.keys.includes(input.name))?.action;
	if (action === undefined) return;
	if (action === 'suspend') return effects.suspend();
	if (action === 'repaint') return effects.repaint();
	if (action === 'quit' && !(state.overlay && input.name === 'q')) return effects.quit();
	return state.overlay ? actInOverlay(state, action, input.name, effects) : act(state, action, input.name);
}
