import type {LspDiagnostic} from '../../model/diagnostics.js';
import {textLinesOf} from '../../model/diagnostics.js';
import {cellWidth, safeText, takeCells} from '../text/cells.js';
import {dim, type Line, plain} from '../text/line.js';
import {severitySpan} from '../text/severity.js';

const MOST_MARKED_LINES = 3;

/** The source round a diagnostic, with its range underlined. Shared indentation is dropped, and a long line shifted to keep the mark in view. */
export function excerpt(text: string, {range, severity}: LspDiagnostic, width: number): Line[] {
	if (!range || text === '') return [];
	const lines = textLinesOf(text);
	const {start, end = start} = range;
	const lastLine = end.character === 0 ? Math.max(start.line, end.line - 1) : end.line;
	const lastMarked = Math.min(lastLine, start.line + MOST_MARKED_LINES - 1);
	const gutter = String(lastMarked + 2).length + 2;
	const room = width - gutter;

	const shown = lines.slice(Math.max(0, start.line - 1), lastMarked + 2).filter(line => line.trim() !== '');
	const indent = Math.min(start.character, ...shown.map(line => line.search(/\S/)));
	const lead = (lines[start.line] ?? '').slice(indent, start.character);
	const isShifted = lead.length > room * 4 || cellWidth(lead) > room * 0.8;
	let shift = isShifted ? Math.max(indent, start.character - Math.floor(room / 4)) : indent;
	if (/[\udc00-\udfff]/.test(lines[start.line]?.charAt(shift) ?? '')) shift--;
	const visible = (line: string, to: number) =>
		(shift > indent && line !== '' ? '…' : '') + line.slice(shift, Math.min(to, shift + room * 4));

	const rows: Line[] = [];
	for (let index = Math.max(0, start.line - 1); index <= Math.min(lastMarked + 1, lines.length - 1); index++) {
		const line = lines[index] ?? '';
		const isMarked = index >= start.line && index <= lastMarked;
		if (!isMarked && line.trim() === '') continue;
		rows.push([dim(`${index + 1}  `.padStart(gutter)), {text: visible(line, line.length), dim: !isMarked}]);
		if (!isMarked) continue;
		const cellsTo = (character: number) => takeCells(safeText(visible(line, character)), room).width;
		const from = cellsTo(index === start.line ? start.character : line.search(/\S|$/));
		const to = cellsTo(index === end.line ? end.character : line.length);
		const underline = {...severitySpan(severity), text: '~'.repeat(Math.max(1, to - from)), bold: true};
		rows.push([plain(' '.repeat(gutter + from)), underline]);
	}
	return rows;
}
