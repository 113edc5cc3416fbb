import {createContext} from 'react';

const FIRST = 0xe000;

/**
 * Ink takes styled text apart cell by cell on every frame, which costs several times all the rest of a key press, and
 * keeps each text that it has measured for good. So it places one private-use character for each finished row, and the
 * rows are put back afterwards.
 */
export class StandIns {
	#rows: string[] = [];

	for(row: string): string {
		return String.fromCharCode(FIRST + this.#rows.push(row) - 1);
	}

	/** The screen's rows for the frame that Ink has just laid out. */
	fillIn(frame: string): string[] {
		const rows = this.#rows;
		this.#rows = [];
		return frame
			.split('\n')
			.map(line => line.replace(/[\ue000-\uf8ff] */g, mark => rows[mark.charCodeAt(0) - FIRST] ?? ''));
	}
}

export const StandInContext = createContext(new StandIns());
