/** Writes only the rows that differ from those on screen, so that nothing flickers and the screen is never cleared. */
import {characters, isNarrow} from '../text/cells.js';

const STYLE = new RegExp(`(${String.fromCharCode(27)}\\[[\\d;]*m)`);

/** Terminals disagree on the width of emoji, so the cursor is put in its place after each such character. */
function pinColumns(row: string): {text: string; width: number} {
	let width = 0;
	const parts = row.split(STYLE).map((part, index) => {
		if (index % 2 === 1) return part;
		if (isNarrow(part)) {
			width += part.length;
			return part;
		}
		return Array.from(characters(part), ([character, cells]) => {
			width += cells;
			// The spaces cover the second cell where the terminal takes the character to be narrow.
			const blank = cells === 2 ? `  \x1b[${width - 1}G` : '';
			return isNarrow(character) ? character : `${blank}${character}\x1b[${width + 1}G`;
		}).join('');
	});
	return {text: parts.join(''), width};
}

export class Painter {
	#shown: readonly (string | undefined)[] = [];

	constructor(private readonly write: (text: string) => void) {}

	/** For when something else has drawn on the screen. */
	forget(): void {
		this.#shown = [];
	}

	paint(rows: readonly string[], columns: number): void {
		const changes: string[] = [];
		for (const [index, row] of rows.entries()) {
			if (row === this.#shown[index]) continue;
			const {text, width} = pinColumns(row);
			const eraseRest = width < columns ? '\x1b[K' : '';
			changes.push(`\x1b[${index + 1};1H${text}\x1b[0m${eraseRest}`);
		}
		this.#shown = rows;
		// The brackets make a terminal that knows them show the frame in one go.
		if (changes.length > 0) this.write(`\x1b[?2026h${changes.join('')}\x1b[?2026l`);
	}
}
