import {homedir} from 'node:os';
import {cellWidth, safeText, takeCells} from './cells.js';
import {type Line, plain, type Span} from './line.js';

// More code units than this per cell only occur in text made to be slow.
const MOST_UNITS_PER_CELL = 16;

export const lineWidth = (line: Line): number => line.reduce((sum, span) => sum + cellWidth(span.text), 0);

function take(line: Line, room: number): {spans: Span[]; width: number; isWhole: boolean} {
	const spans: Span[] = [];
	let width = 0;
	for (const span of line) {
		const taken = takeCells(safeText(span.text.slice(0, (room + 1) * MOST_UNITS_PER_CELL)), room - width);
		spans.push({...span, text: taken.text});
		width += taken.width;
		if (!taken.isWhole) return {spans, width, isWhole: false};
	}
	return {spans, width, isWhole: true};
}

/** A safe line of at most `width` cells, ending in … if it was cut. */
export function clip(line: Line, width: number): Line {
	if (width <= 0) return [];
	const whole = take(line, width);
	if (whole.isWhole) return whole.spans;
	const {spans} = take(line, width - 1);
	return [...spans, {...spans.at(-1), text: '…'}];
}

/** A safe line of exactly `width` cells. */
export function fit(line: Line, width: number): Line {
	const clipped = clip(line, width);
	const padding = ' '.repeat(Math.max(0, width - lineWidth(clipped)));
	// A changed line is tinted up to the edge.
	const tint = line.at(-1)?.text === '' ? line.at(-1)?.tint : undefined;
	return [...clipped, tint ? {text: padding, tint} : plain(padding)];
}

/** `left` and `right` at the two ends of the width. The left part gives way first, down to `leastLeft` cells. */
export function spread(left: Line, right: Line, width: number, leastLeft = Math.ceil(width / 3)): Line {
	const end = clip(right, width - Math.min(leastLeft, lineWidth(clip(left, width))) - 1);
	const endWidth = lineWidth(end);
	return endWidth === 0 ? fit(left, width) : [...fit(left, width - endWidth - 1), plain(' '), ...end];
}

/** Shortens a path from its start, since the end says most. */
export function clipPath(path: string, width: number): string {
	if (cellWidth(path) <= width) return path;
	const letters = Array.from(path).slice(-Math.max(1, width - 1));
	while (letters.length > 1 && cellWidth(letters.join('')) >= width) letters.shift();
	return `…${letters.join('')}`;
}

export const homeRelative = (path: string): string =>
	path.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path;
