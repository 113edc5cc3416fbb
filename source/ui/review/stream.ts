/** The review as one stream of files, hunks and rows, and a window on it. Only what is in view is looked at. */

/** In place of a hunk, a file's own heading. In place of a row, the hunk's. */
export const HEADING = -1;

export interface StreamRow {
	file: number;
	hunk: number;
	row: number;
}

/** A file that shows no hunks, or has yet to be fetched, has one heading in their place. */
export interface Stream {
	files: number;
	hunksIn(file: number): number;
	rowsIn(file: number, hunk: number): number;
}

function following(stream: Stream, {file, hunk, row}: StreamRow): StreamRow | undefined {
	if (hunk !== HEADING && row + 1 < stream.rowsIn(file, hunk)) return {file, hunk, row: row + 1};
	if (hunk + 1 < Math.max(1, stream.hunksIn(file))) return {file, hunk: hunk + 1, row: HEADING};
	return file + 1 < stream.files ? {file: file + 1, hunk: HEADING, row: HEADING} : undefined;
}

function preceding(stream: Stream, {file, hunk, row}: StreamRow): StreamRow | undefined {
	const endOf = (at: number, index: number) => ({file: at, hunk: index, row: stream.rowsIn(at, index) - 1});
	if (row !== HEADING) return {file, hunk, row: row - 1};
	if (hunk > 0) return endOf(file, hunk - 1);
	if (hunk === 0) return {file, hunk: HEADING, row: HEADING};
	return file > 0 ? endOf(file - 1, Math.max(0, stream.hunksIn(file - 1) - 1)) : undefined;
}

function* walk(stream: Stream, from: StreamRow, direction: number): Generator<StreamRow> {
	const step = direction > 0 ? following : preceding;
	for (let place = step(stream, from); place; place = step(stream, place)) yield place;
}

/** The cursor passes over files' headings. */
export function rowAfter(stream: Stream, from: StreamRow, by: number): StreamRow {
	if (by === Number.NEGATIVE_INFINITY) return {file: 0, hunk: 0, row: HEADING};
	if (by === Number.POSITIVE_INFINITY) {
		const end = Number.MAX_SAFE_INTEGER;
		return {file: stream.files - 1, hunk: end, row: end};
	}
	let last = from;
	let left = Math.abs(by);
	for (const place of walk(stream, from, by)) {
		if (place.hunk === HEADING) continue;
		last = place;
		if (--left <= 0) break;
	}
	return last;
}

export interface Drawn<Line> {
	place: StreamRow;
	/** Stays the same from one frame to the next. */
	id: string;
	line: Line;
}

interface Viewport {
	height: number;
	/** Of the line that was at the top. */
	topId: string | undefined;
}

/**
 * The window stays where it was, and moves only as far as shows the cursor. On a hunk's heading, that means all of the
 * hunk that fits, since that is what the keys act on.
 */
export function windowOn<Line>(
	stream: Stream,
	cursor: StreamRow,
	draw: (place: StreamRow) => Drawn<Line>[],
	{height, topId}: Viewport,
): {lines: Drawn<Line>[]; cursorAt: number} {
	let above: Drawn<Line>[] = [];
	for (const place of walk(stream, cursor, -1)) {
		above = [...draw(place), ...above];
		if (above.length > 2 * height) break;
	}
	let below = draw(cursor);
	const ownLines = below.length;
	for (const place of walk(stream, cursor, 1)) {
		if (below.length >= height) break;
		below = below.concat(draw(place));
	}

	const isOnHeading = cursor.row === HEADING;
	const ofHunk = below.filter(({place}) => place.file === cursor.file && place.hunk === cursor.hunk);
	const needed = isOnHeading ? ofHunk.length : ownLines + 1;
	const ofFileHeading = above.filter(({place}) => place.file === cursor.file && place.hunk === HEADING);
	const lead = isOnHeading && cursor.hunk === 0 ? ofFileHeading.length : Number(!isOnHeading);
	const least = Math.min(lead, above.length, Math.floor(height / 2));
	const topAt = above.findIndex(({id}) => id === topId);
	const kept = topAt < 0 ? lead : above.length - topAt;
	const offset = Math.min(above.length, Math.max(least, Math.min(kept, height - needed), height - below.length));
	return {lines: [...above.slice(above.length - offset), ...below].slice(0, height), cursorAt: offset};
}
