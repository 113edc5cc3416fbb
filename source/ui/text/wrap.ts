import type {ErrorMessage} from '../../system/errors.js';
import {characters, isNarrow, safeText} from './cells.js';
import {lineWidth} from './fit.js';
import type {Color, Line, Span, Style} from './line.js';

export interface WrapOptions {
	/** Drawn before the first row, and before the further ones. */
	first?: Line;
	rest?: Line;
	/** Breaks at the edge instead of between words, as suits code. */
	anywhere?: boolean;
}

type Cell = {text: string; width: number; span: Span};

function* cellsOf(line: Line): Generator<Cell> {
	for (const span of line) {
		const safe = safeText(span.text);
		if (isNarrow(safe)) for (const text of safe) yield {text, width: 1, span};
		else for (const [text, width] of characters(safe)) yield {text, width, span};
	}
}

function spansOf(cells: readonly Cell[]): Span[] {
	const spans: Span[] = [];
	for (const [index, cell] of cells.entries()) {
		const last = spans.at(-1);
		if (last && cells[index - 1]?.span === cell.span) last.text += cell.text;
		else spans.push({...cell.span, text: cell.text});
	}
	return spans;
}

/** Breaks one line into rows of at most `width` cells. */
export function wrap(line: Line, width: number, {first = [], rest = first, anywhere}: WrapOptions = {}): Line[] {
	const roomAfter = (prefix: Line) => Math.max(2, width - lineWidth(prefix));
	let room = roomAfter(first);
	if (line.every(span => span.text.length <= room) && lineWidth(line) <= room) return [[...first, ...line]];

	const rows: Line[] = [];
	let row: Cell[] = [];
	let used = 0;
	const endRow = (cells: readonly Cell[]) => rows.push([...(rows.length === 0 ? first : rest), ...spansOf(cells)]);
	for (const cell of cellsOf(line)) {
		if (used + cell.width > room) {
			const breaksHere = anywhere || cell.text === ' ';
			const space = breaksHere ? -1 : row.findLastIndex(each => each.text === ' ');
			const carried = space > room / 4 ? row.splice(space).slice(1) : [];
			endRow(row);
			if (rows.length === 1) room = roomAfter(rest);
			row = carried;
			used = carried.reduce((sum, each) => sum + each.width, 0);
			if (!anywhere && cell.text === ' ') continue;
		}
		row.push(cell);
		used += cell.width;
	}
	if (row.length > 0 || rows.length === 0) endRow(row);
	return rows;
}

/** Wraps text that may have several lines. */
export function wrapText(text: string, width: number, style: Style = {}, options: WrapOptions = {}): Line[] {
	const further = {...options, first: options.rest ?? options.first};
	return text
		.split(/\r?\n/)
		.flatMap((each, at) => wrap([{...style, text: each}], width, at === 0 ? options : further));
}

export const noteLines = (text: string, width: number): Line[] => wrapText(text, width, {dim: true});

export const errorLines = ({cause, nextStep}: ErrorMessage, width: number, color: Color = 'yellow'): Line[] => [
	...wrapText(cause, width, {color}),
	...wrapText(nextStep, width),
];
