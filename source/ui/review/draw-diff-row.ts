/** Draws a row of a review's diff. Removed lines are red, added ones have syntax colours, and the context is dim. */
import {changedWords, SIGN_COLORS, tinted} from '../text/changed-words.js';
import type {CodeColors} from '../text/code-colors.js';
import {fit} from '../text/fit.js';
import {dim, type Line, plain, type Span, textOf} from '../text/line.js';
import type {DiffLine} from '../text/numbered-lines.js';
import {wrap} from '../text/wrap.js';
import type {DiffRow} from './hunk-rows.js';

export interface Drawing {
	width: number;
	numberWidth: number;
	colors: CodeColors;
	/** What stands under a line of the later side. */
	below(newNumber: number, width: number): Line[];
}

/** The characters of a line from `start` up to `end`, with their styles. */
function slice(line: Line, start: number, end: number): Span[] {
	const spans: Span[] = [];
	let at = 0;
	for (const span of line) {
		const text = span.text.slice(Math.max(0, start - at), Math.max(0, end - at));
		if (text !== '') spans.push({...span, text});
		at += span.text.length;
	}
	return spans;
}

function styled({sign, text, counterpart, newNumber}: DiffLine, colors: CodeColors): Line {
	if (sign === '\\') return [dim(text.trim())];
	// Faint colours cannot be read on a light background.
	if (sign === ' ') return [dim(text)];
	const code = sign === '-' ? undefined : colors?.(newNumber);
	const colored =
		code && text.startsWith(textOf(code)) ? [...code, plain(text.slice(textOf(code).length))] : undefined;
	// An added comment must not look like context.
	const bright = colored?.map((span): Span => (span.dim ? {text: span.text, color: 'green'} : span));
	let at = 0;
	return changedWords(sign, text, counterpart?.text).flatMap(word => {
		at += word.text.length;
		return bright && !word.tint ? slice(bright, at - word.text.length, at) : word;
	});
}

function drawLine(line: DiffLine | undefined, isOldSide: boolean, drawing: Drawing): Line[] {
	if (!line) return [];
	const {width, numberWidth, colors, below} = drawing;
	const {sign, oldNumber, newNumber} = line;
	const margin = [plain(' '.repeat(numberWidth + 2))];
	const color = SIGN_COLORS[sign];
	const gutter = `${isOldSide ? oldNumber : newNumber}`.padStart(numberWidth);
	const first = sign === '\\' ? margin : [{text: `${gutter} ${sign}`, color, dim: !color}];
	const remarks = isOldSide || sign === '\\' ? [] : below(newNumber, width - numberWidth - 2);
	return [
		...wrap(styled(line, colors), width, {first, rest: margin}).map(row => tinted(row, sign)),
		...remarks.map(row => [...margin, ...row]),
	];
}

export function drawDiffRow(row: DiffRow, drawing: Drawing): Line[] {
	if (row.length === 1) return drawLine(row[0], row[0].sign === '-', drawing);
	const half = {...drawing, width: Math.floor((drawing.width - 2) / 2)};
	const left = drawLine(row[0], true, half);
	const right = drawLine(row[1], false, half);
	return Array.from({length: Math.max(left.length, right.length)}, (_, at) => [
		...fit(left[at] ?? [], half.width),
		dim('│ '),
		...(right[at] ?? []),
	]);
}
