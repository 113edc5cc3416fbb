/** Where each box goes. A function of the size and the focus alone, so that a resize gives what a fresh start would. */

export const SMALLEST = {columns: 30, rows: 8};
const WIDE = 100;
const ALL_LISTS_BESIDE = 18;
const ALL_LISTS_ABOVE = 22;
const ONE_LIST_ABOVE = 14;

export interface Slot {
	/** The index of a list, or the detail pane. */
	shows: number | 'detail';
	x: number;
	y: number;
	width: number;
	/** With its borders. */
	height: number;
	/** In a narrow window, neighbours share one line: the upper has no bottom and the lower is joined to it. */
	isJoined: boolean;
	hasBottom: boolean;
}

export interface Arrangement {
	columns: number;
	/** The rows between the header and the footer. */
	rows: number;
	lists: number;
	activeList: number;
	isDetailFocused: boolean;
	isZoomed: boolean;
}

export const isWide = (columns: number): boolean => columns >= WIDE;
export const contentHeight = ({height, hasBottom}: Slot): number => height - (hasBottom ? 2 : 1);

/** Stacks boxes whose content shares the height by weight. Each gets a row at least. */
function stack(
	parts: [Slot['shows'], number][],
	x: number,
	width: number,
	height: number,
	isShared: boolean,
): Slot[] {
	const room = height - (isShared ? parts.length + 1 : parts.length * 2);
	const total = parts.reduce((sum, [, weight]) => sum + weight, 0);
	const contents = parts.map(([, weight]) => Math.max(1, Math.floor((room * weight) / total)));
	const largest = contents.indexOf(Math.max(...contents));
	const spare = room - contents.reduce((sum, rows) => sum + rows, 0);
	let y = 0;
	return parts.map(([shows], index) => {
		const hasBottom = !isShared || index === parts.length - 1;
		const rows = (contents[index] ?? 0) + (index === largest ? spare : 0) + (hasBottom ? 2 : 1);
		y += rows;
		return {shows, x, y: y - rows, width, height: rows, isJoined: isShared && index > 0, hasBottom};
	});
}

/** Columns of boxes, left to right. */
export function layOut({columns, rows, lists, activeList, isDetailFocused, isZoomed}: Arrangement): Slot[][] {
	const listParts = (showsAll: boolean, active: number, other: number): [number, number][] =>
		showsAll
			? Array.from({length: lists}, (_, list) => [list, list === activeList ? active : other])
			: [[activeList, active]];

	if (isZoomed || (!isWide(columns) && rows < ONE_LIST_ABOVE)) {
		return [stack([[isDetailFocused ? 'detail' : activeList, 1]], 0, columns, rows, false)];
	}
	if (isWide(columns)) {
		const left = Math.min(96, Math.floor(columns * 0.48));
		return [
			stack(listParts(rows >= ALL_LISTS_BESIDE, 2, 1), 0, left, rows, false),
			stack([['detail', 1]], left, columns - left, rows, false),
		];
	}
	const showsAll = rows >= ALL_LISTS_ABOVE;
	const parts = isDetailFocused ? listParts(showsAll, 3, 1) : listParts(showsAll, 6, 2.5);
	return [stack([...parts, ['detail', isDetailFocused ? 12 : 6.5]], 0, columns, rows, true)];
}
