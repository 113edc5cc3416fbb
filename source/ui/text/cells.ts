/** Measures text in terminal cells, and is the one place where outside text is made safe for the screen. */
import QuickLRU from 'quick-lru';
import stringWidth from 'string-width';
import {memoized} from '../../system/collections.js';
import {printableLine} from '../../system/printable.js';

const TAB_WIDTH = 4;

// Latin letters and the signs that sidelight draws with: one cell each, so that most text needs no segmenting.
const ONE_CELL_EACH = /^[ -~\xa1-\xac\xae-\u024f\u2010-\u2027\u2039\u203a\u2190-\u2193\u2212\u2400-\u25f7ℹ★⚠✓✖]*$/;

// Ideographs, kana, Hangul syllables and their punctuation: two cells each, and none joins the one before it.
const TWO_CELLS_EACH =
	/^[\u3000-\u3029\u3041-\u3096\u30a1-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60]*$/;

const widthOf = memoized((segment: string) => Math.min(2, stringWidth(segment)), new QuickLRU({maxSize: 20_000}));
let segmenter: Intl.Segmenter | undefined;

export const isNarrow = (text: string): boolean => ONE_CELL_EACH.test(text);

export const safeText = (text: string): string =>
	isNarrow(text) ? text : printableLine(text.replaceAll('\t', ' '.repeat(TAB_WIDTH)).toWellFormed());

/** Each character as a person sees it, with its width. Characters that take no room are left out. */
export function* characters(safe: string): Generator<[text: string, width: number]> {
	segmenter ??= new Intl.Segmenter();
	// Segmenting slows down with the length of the string, so a long one goes in pieces.
	for (let start = 0; start < safe.length; ) {
		const piece = safe.slice(start, start + 256);
		const isLast = start + piece.length === safe.length;
		const segments = TWO_CELLS_EACH.test(piece)
			? [...piece]
			: Array.from(segmenter.segment(piece), ({segment}) => segment);
		// The cut may have fallen inside a character, so the last two go into the next piece.
		if (!isLast && segments.length > 2) segments.length -= 2;
		for (const segment of segments) {
			start += segment.length;
			const width = isNarrow(segment) ? segment.length : widthOf(segment);
			if (width > 0) yield [segment, width];
		}
	}
}

/** The longest start of `safe` that fits, and its width. */
export function takeCells(safe: string, room: number): {text: string; width: number; isWhole: boolean} {
	if (isNarrow(safe)) {
		const text = safe.slice(0, Math.max(0, room));
		return {text, width: text.length, isWhole: text.length === safe.length};
	}
	let text = '';
	let width = 0;
	for (const [character, cells] of characters(safe)) {
		if (width + cells > room) return {text, width, isWhole: false};
		text += character;
		width += cells;
	}
	return {text, width, isWhole: true};
}

export const cellWidth = (text: string): number => takeCells(safeText(text), Number.POSITIVE_INFINITY).width;
