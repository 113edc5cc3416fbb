import type {Action} from './keys.js';

/** How many rows a movement key goes in a window of `height` rows, or undefined for any other action. */
export function rowsMoved(action: Action, height: number): number | undefined {
	const half = Math.max(1, Math.floor(height / 2));
	const page = Math.max(1, height - 1);
	const distances: Partial<Record<Action, number>> = {
		down: 1,
		up: -1,
		'half-down': half,
		'half-up': -half,
		'page-down': page,
		'page-up': -page,
		bottom: Number.POSITIVE_INFINITY,
		top: Number.NEGATIVE_INFINITY,
	};
	return distances[action];
}

export const clamp = (value: number, lowest: number, highest: number): number =>
	Math.max(lowest, Math.min(highest, value));

/** The first row to draw, moved as little as possible from `top` to keep the selected row and a neighbour in view. */
export function windowTop(top: number, selected: number, total: number, height: number): number {
	const margin = height >= 4 ? 1 : 0;
	return clamp(clamp(top, selected + margin + 1 - height, selected - margin), 0, Math.max(0, total - height));
}

export interface KeyedRow {
	key: string;
	/** A heading that the selection passes over. */
	isLabel?: boolean;
	/** The key of the row that takes over the selection if this one goes. */
	parent?: string;
}

/** The selection in a live list. It holds on to its row's key, so that new arrivals never move it. */
export class Cursor<Row extends KeyedRow> {
	rows: readonly Row[] = [];
	index = 0;
	#top = 0;
	#height = 1;

	get selected(): Row | undefined {
		const row = this.rows[this.index];
		return row?.isLabel ? undefined : row;
	}

	setRows(rows: readonly Row[]): void {
		if (rows === this.rows) return;
		const {key, parent} = this.selected ?? {};
		let found = rows[this.index]?.key === key ? this.index : rows.findIndex(row => row.key === key);
		if (found < 0 && parent !== undefined) found = rows.findIndex(row => row.key === parent);
		this.rows = rows;
		if (found >= 0) this.#top += this.#top > 0 ? found - this.index : 0;
		this.#moveTo(found >= 0 ? found : this.index, 1);
	}

	select(matches: (row: Row) => boolean): boolean {
		const found = this.rows.findIndex(row => !row.isLabel && matches(row));
		if (found >= 0) this.index = found;
		return found >= 0;
	}

	/** Returns whether the action was a movement. */
	move(action: Action): boolean {
		const distance = rowsMoved(action, this.#height);
		if (distance !== undefined) this.#moveTo(this.index + distance, Math.sign(distance));
		return distance !== undefined;
	}

	window(height: number): {rows: readonly Row[]; selected: number | undefined} {
		this.#height = height;
		this.#top = windowTop(this.#top, this.index, this.rows.length, height);
		const rows = this.rows.slice(this.#top, this.#top + height);
		return {rows, selected: this.selected ? this.index - this.#top : undefined};
	}

	#moveTo(target: number, direction: number): void {
		const start = clamp(target, 0, Math.max(0, this.rows.length - 1));
		this.index = start;
		for (const step of [direction, -direction]) {
			let index = start;
			while (this.rows[index]?.isLabel) index += step;
			if (this.rows[index]) {
				this.index = index;
				return;
			}
		}
	}
}
