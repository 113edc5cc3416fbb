/** What every pane looks like: a border with its title and position, round its lines. */
import {Box} from 'ink';
import type {ReactElement, ReactNode} from 'react';
import {memoized} from '../../system/collections.js';
import {clip, lineWidth} from '../text/fit.js';
import {colored, dim, type Line, plain, type Span, type Style} from '../text/line.js';
import {StyledLines} from './lines.js';
import {FRAME_COLUMNS, usePaneRoom} from './pane-box.js';

/** How much of a title stays when the position needs room beside it. */
const LEAST_TITLE = 24;

export interface PaneProps {
	title: string;
	/** Follows the title: the pane's views, or where it is. */
	heading?: Line;
	/** Such as "3/41". */
	position?: string;
	/** Already wrapped, and no more than fit. */
	lines: readonly Line[];
	/** An index into `lines`. */
	selected?: number;
	/** By line: whether it gets the mark of a new arrival. */
	areNewer?: readonly boolean[];
	/** Drawn above the lines. */
	children?: ReactNode;
}

interface Border {
	corners: string;
	left: Line;
	/** The left part gives way to this one, down to `leastLeft` cells. */
	right?: string;
	leastLeft: number;
}

function borderLine({corners, left, right, leastLeft}: Border, width: number, style: Style): Line {
	const edge = (text: string): Span => ({...style, text});
	const hasRight = right && Math.min(lineWidth(left), leastLeft) + right.length + 5 <= width;
	const end = hasRight ? [plain(' '), dim(right), edge(' ─')] : [];
	const start = clip(left, width - 2 - lineWidth(end));
	const fill = '─'.repeat(Math.max(0, width - 2 - lineWidth(start) - lineWidth(end)));
	return [edge(corners.charAt(0)), ...start, edge(fill), ...end, edge(corners.charAt(1))];
}

const withCursor = (line: Line, isFocused: boolean): Line =>
	isFocused
		? [{text: '›', bold: true, color: 'cyan'}, ...line.map(span => ({...span, bold: !span.dim}))]
		: [dim('›'), ...line];

/** The same line gives the same row, which is then painted only once. */
const unmarked = memoized((line: Line): Line => [plain(' '), ...line], new WeakMap());

export function Pane(props: PaneProps): ReactElement {
	const {title, heading = [], position, lines, selected, areNewer, children} = props;
	const {number, isFocused, isJoined, hasBottom, tabs, height, width: contentWidth} = usePaneRoom();
	const width = contentWidth + FRAME_COLUMNS;
	const style: Style = isFocused ? {color: 'cyan'} : {dim: true};
	const text = number !== undefined ? ` ${number} ${title} ` : ` ${title} `;
	const name: Span = isFocused ? {text, bold: true, inverse: true, color: 'cyan'} : plain(text);
	const top: Border = {
		corners: isJoined ? '├┤' : '╭╮',
		left: heading.length > 0 ? [name, {...style, text: '─ '}, ...heading, plain(' ')] : [name],
		right: hasBottom ? undefined : position,
		leastLeft: LEAST_TITLE,
	};
	const bottom: Border = {corners: '╰╯', left: tabs ? [plain(` ${tabs} `)] : [], right: position, leastLeft: width};
	const rows = lines.slice(0, height).map((line, row) => {
		if (row === selected) return withCursor(line, isFocused);
		return areNewer?.[row] ? [colored('yellow', '•'), ...line] : unmarked(line);
	});

	return (
		<>
			<StyledLines width={width} lines={[borderLine(top, width, style)]} />
			<Box
				flexDirection="column"
				flexShrink={0}
				height={height}
				borderStyle="round"
				borderTop={false}
				borderBottom={false}
				borderColor={style.color}
				borderDimColor={style.dim}
			>
				{children}
				<StyledLines width={width - 2} lines={rows} />
			</Box>
			{hasBottom && <StyledLines width={width} lines={[borderLine(bottom, width, style)]} />}
		</>
	);
}
