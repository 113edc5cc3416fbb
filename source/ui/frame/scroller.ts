import {clamp, rowsMoved} from '../cursor.js';
import type {Action} from '../keys.js';
import type {Line} from '../text/line.js';

/** A window on lines that are only read: the detail, a preview or the help. */
export class Scroller {
	#id = '';
	#top = 0;
	#height = 1;
	#total = 0;

	window(id: string, lines: readonly Line[], height: number): {lines: readonly Line[]; position?: string} {
		if (id !== this.#id) this.#top = 0;
		[this.#id, this.#height, this.#total] = [id, height, lines.length];
		this.scroll(0);
		const position = lines.length > height ? `${this.#top + 1}–${this.#top + height}/${lines.length}` : undefined;
		return {lines: lines.slice(this.#top, this.#top + height), position};
	}

	scroll(rows: number): void {
		this.#top = clamp(this.#top + rows, 0, Math.max(0, this.#total - this.#height));
	}

	/** Returns whether the action was a movement. */
	move(action: Action): boolean {
		const rows = action === 'detail-down' ? 3 : action === 'detail-up' ? -3 : rowsMoved(action, this.#height);
		if (rows !== undefined) this.scroll(rows);
		return rows !== undefined;
	}
}
