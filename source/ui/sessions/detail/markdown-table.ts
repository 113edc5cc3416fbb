import {fit, lineWidth} from '../../text/fit.js';
import {dim, joinLines, type Line} from '../../text/line.js';
import {wrap} from '../../text/wrap.js';
import {inlineMarkdown} from './inline-markdown.js';

const GAP = ' │ ';
const NARROWEST_COLUMN = 8;

function cellsOf(row: string): string[] {
	const inner = row.trim().replace(/^\||\|$/g, '');
	return inner.split(/(?<!\\)\|/).map(cell => cell.trim());
}

/** Narrow columns keep their width, and the wide ones share what is left. */
function shareOut(wanted: readonly number[], room: number): number[] {
	const widths = [...wanted];
	const narrowestFirst = [...wanted.entries()].sort((a, b) => a[1] - b[1]);
	for (const [rank, [column, width]] of narrowestFirst.entries()) {
		widths[column] = Math.min(width, Math.floor(room / (wanted.length - rank)));
		room -= widths[column];
	}
	return widths;
}

/** `rows` are the heading and the body, without the rule between them. */
export function tableLines(rows: readonly string[], width: number): Line[] {
	const table = rows.map((row, index) => cellsOf(row).map(cell => inlineMarkdown(cell, {bold: index === 0})));
	const columns = table.reduce((most, row) => Math.max(most, row.length), 0);
	const room = width - GAP.length * (columns - 1);
	if (room < columns * NARROWEST_COLUMN) return table.flatMap(row => wrap(joinLines(row, dim(GAP)), width));
	const widest = (column: number) => table.reduce((most, row) => Math.max(most, lineWidth(row[column] ?? [])), 2);
	const wanted = Array.from({length: columns}, (_, column) => widest(column));
	const widths = shareOut(wanted, room);
	return table.flatMap((row, index) => {
		const cells = widths.map((each, column) => wrap(row[column] ?? [], each));
		const height = Math.max(...cells.map(cell => cell.length));
		const partsAt = (line: number) => widths.map((each, column) => fit(cells[column]?.[line] ?? [], each));
		const lines = Array.from({length: height}, (_, line) => joinLines(partsAt(line), dim(GAP)));
		return index === 0 ? [...lines, [dim(widths.map(each => '─'.repeat(each)).join('───'))]] : lines;
	});
}
