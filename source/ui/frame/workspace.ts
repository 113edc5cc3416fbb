import type {Action} from '../keys.js';
import type {Detail, Pane, PaneHost} from '../pane.js';
import type {Line} from '../text/line.js';

/** A short list of choices over a preview of the highlighted one. */
export interface Menu {
	readonly title: string;
	readonly labels: readonly string[];
	preview(width: number): Detail;
	highlight(index: number): Promise<void>;
	/** Resolves to whether the menu is done. */
	choose(): Promise<boolean>;
	act(action: Action): Promise<void>;
}

export interface FrameHost extends PaneHost {
	focus(pane: Pane): void;
	isFocused(pane: Pane): boolean;
	openMenu(menu: Menu): void;
	ring(): void;
}

/** What the frame shows: the whole app, or the transcript browser alone. */
export interface Workspace {
	readonly hasProject: boolean;
	readonly panes: readonly [Pane, ...Pane[]];
	header(width: number): Line;
	/** For the terminal's title bar. */
	title(): string;
	/** Takes the actions that reach across panes, and resolves to whether this was one. */
	act(action: Action, pane: Pane): Promise<boolean>;
	/** Runs once the first frame is drawn. If it rejects, the app ends with that error. */
	start(): Promise<void>;
	suspended(isSuspended: boolean): Promise<void>;
	stop(): Promise<void>;
}
