import type {KeyScope} from './key-row.js';
import type {Action} from './keys.js';
import type {Line} from './text/line.js';

export interface ListView {
	/** At most the rows that fit. The frame cuts each to the width and draws the cursor beside the selected one. */
	lines: readonly Line[];
	/** An index into `lines`. */
	selected?: number;
	/** For the bottom border, such as "3/41". */
	position?: string;
}

export interface Detail {
	/** Scrolling starts over when this changes. */
	id: string;
	title: string;
	/** Already wrapped. The frame scrolls them. */
	lines: readonly Line[];
}

/** What a pane may ask of the frame. */
export interface PaneHost {
	/** Something changed without a key being pressed. Calls are merged into one frame. */
	redraw(): void;
	/** Shows a message in the footer until the next key. */
	say(message: string): void;
	copy(text: string, what: string): void;
	edit(path: string, line?: number): Promise<void>;
	focusDetail(): void;
}

/** One of the lists, with its state. It knows nothing of React: the frame asks it for lines and hands it actions. */
export interface Pane {
	readonly title: string;
	/** Follows the title in the top border: the pane's views, or where it is. */
	heading(): Line;
	/** Which rows of the key table apply now. */
	scope(): KeyScope;
	/** Called for each frame, so its cost must not grow with what is off screen. */
	list(width: number, height: number): ListView;
	detail(width: number): Detail;
	/** The next key waits until this resolves. */
	act(action: Action): void | Promise<void>;
	/** The text behind `/`. */
	readonly query: string;
	/** Called as it is typed, and with `isFinal` on Enter. Escape gives an empty, final query. */
	setQuery(query: string, isFinal: boolean): void | Promise<void>;
}
