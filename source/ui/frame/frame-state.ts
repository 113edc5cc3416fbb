import type {KeyScope} from '../key-row.js';
import {type Binding, bindingsIn} from '../keys.js';
import type {Pane} from '../pane.js';
import type {Slot} from './layout.js';
import {Scroller} from './scroller.js';
import type {Menu, Workspace} from './workspace.js';

/** All that the frame remembers between keys. */
export class FrameState {
	readonly workspace: Workspace;
	activeList = 0;
	isDetailFocused = false;
	isZoomed = false;
	overlay:
		| {kind: 'help'; scroller: Scroller}
		| {kind: 'menu'; scroller: Scroller; menu: Menu; id: number}
		| undefined;
	/** The text being typed after `/`. */
	prompt: string | undefined;
	message: string | undefined;
	readonly detailScroller = new Scroller();
	/** As last drawn, for the mouse. */
	slots: readonly Slot[] = [];

	constructor(createWorkspace: () => Workspace) {
		this.workspace = createWorkspace();
	}

	get pane(): Pane {
		return this.workspace.panes[this.activeList] ?? this.workspace.panes[0];
	}

	/** The detail pane comes after the lists. */
	get focusIndex(): number {
		return this.isDetailFocused ? this.workspace.panes.length : this.activeList;
	}

	focus(index: number): void {
		const lists = this.workspace.panes.length;
		this.isDetailFocused = index >= lists;
		if (index < lists) this.activeList = index;
	}

	get bindings(): Binding[] {
		let scopes: KeyScope[] = [this.pane.scope(), 'any'];
		if (this.overlay) scopes = [this.overlay.kind === 'menu' ? 'menu' : 'detail', 'any'];
		else if (this.isDetailFocused) scopes.unshift('detail');
		return bindingsIn(scopes, this.workspace.hasProject);
	}
}
