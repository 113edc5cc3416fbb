/** Draws a pane's border round its lines. */
import {clip, fit, lineWidth} from '../text/fit.js';
import {type Line, plain, type Span, type Style} from '../text/line.js';
import {contentHeight, type Slot} from './layout.js';

export interface BoxContent {
	title: string;
	heading?: Line;
	lines: readonly Line[];
	selected?: number;
	position?: string;
	/** Names the panes that are out of sight. */
	tabs?: string;
	isFocused: boolean;
}

/** What is left for a line after the borders, the cursor's column and a margin. */
export const contentWidth = (slot: Slot): number => slot.width - 4;

export const edgeStyle = (isFocused: boolean): Style => (isFocused ? {color: 'cyan'} : {dim: true});

/** The left part gives way to the right, down to `leastLeft` cells. */
function border(
	ends: string,
	left: Line,
	right: string | undefined,
	{width}: Slot,
	style: Style,
	leastLeft: number,
): Line {
	const edge = (text: string): Span => ({...style, text});
	const end =
		right && Math.min(lineWidth(left), leastLeft) + right.length + 5 <= width
			? [plain(' '), {text: right, dim: true}, edge(' ─')]
			: [];
	const start = clip(left, width - 2 - lineWidth(end));
	const fill = '─'.repeat(Math.max(0, width - 2 - lineWidth(start) - lineWidth(end)));
	return [edge(ends.charAt(0)), ...start, edge(fill), ...end, edge(ends.charAt(1))];
}

export function drawBox(
	slot: Slot,
	{title, heading = [], lines, selected, position, tabs, isFocused}: BoxContent,
): Line[] {
	const style = edgeStyle(isFocused);
	const name: Span = isFocused
		? {text: ` ${title} `, bold: true, inverse: true, color: 'cyan'}
		: plain(` ${title} `);
	const top = heading.length > 0 ? [name, {...style, text: '─ '}, ...heading, plain(' ')] : [name];
	const side = {...style, text: '│'};

	const body = Array.from({length: contentHeight(slot)}, (_, row): Line => {
		const line = lines[row] ?? [];
		if (row !== selected) return [side, plain(' '), ...fit(line, slot.width - 3), side];
		const cursor: Span = isFocused ? {text: '›', bold: true, color: 'cyan'} : {text: '›', dim: true};
		return [
			side,
			cursor,
			...fit(isFocused ? line.map(span => ({...span, bold: !span.dim})) : line, slot.width - 3),
			side,
		];
	});
	return [
		border(slot.isJoined ? '├┤' : '╭╮', top, slot.hasBottom ? undefined : position, slot, style, 24),
		...body,
		...(slot.hasBottom ? [border('╰╯', tabs ? [plain(` ${tabs} `)] : [], position, slot, style, slot.width)] : []),
	];
}
