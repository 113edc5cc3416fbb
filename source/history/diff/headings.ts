/** Names what a change lies in, for a file of any language. */

import type {LineChange, Lines} from '../../system/line-changes.js';
import {printableLine} from '../../system/printable.js';
import {indentOf} from '../../system/split-cost.js';
import {asUtf8} from './hunks.js';

/** Reads a text from the top, and says at any point what encloses a line that would come next. */
interface Outline {
	read(line: string): void;
	around(line: string): string | undefined;
}

const LONGEST_HEADING = 80;
const MARKDOWN_FILE = /\.(md|mdx|markdown)$/i;
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

/** As git does by default: by the last line that begins with a word. */
function codeOutline(): Outline {
	const beginsWithWord = (line: string) => /^[A-Za-z_$]/.test(line);
	let last: string | undefined;
	return {
		read(line) {
			if (beginsWithWord(line)) last = line;
		},
		around: line => (beginsWithWord(line) ? undefined : last),
	};
}

function markdownOutline(): Outline {
	const open: string[] = [];
	let fence: string | undefined;
	const levelOf = (line: string) => (fence ? undefined : /^#{1,6}(?=[ \t])/.exec(line)?.[0].length);
	const above = (level = Number.POSITIVE_INFINITY) => open.filter(each => each.search(/[^#]/) < level);
	return {
		read(line) {
			const mark = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
			if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
			const level = levelOf(line);
			if (level) open.splice(above(level).length, open.length, line);
		},
		around: line => above(levelOf(line)).at(-1),
	};
}

export function asHeading(line: string): string {
	const start = line.trim().slice(0, LONGEST_HEADING).toWellFormed();
	return printableLine(start.replaceAll('\t', ' ').trimEnd());
}

/** Gives the heading of each change, for changes in their order. The lines are bytes in Latin-1, and are read once. */
export function headingFinder(path: string, oldLines: Lines, newLines: Lines) {
	const outline = MARKDOWN_FILE.test(path) ? markdownOutline() : codeOutline();
	let read = 0;
	return ({oldStart, oldEnd, newStart, newEnd}: LineChange): string | undefined => {
		for (; read < newStart; read++) {
			const line = newLines[read] as string;
			outline.read(read === 0 ? line.replace(BYTE_ORDER_MARK, '') : line);
		}
		const hasText = (line: string) => indentOf(line) >= 0;
		const first =
			newLines.slice(newStart, newEnd).find(hasText) ??
			oldLines.slice(oldStart, oldEnd).find(hasText) ??
			newLines[newEnd];
		const heading = outline.around(first ?? '');
		return heading && asHeading(asUtf8(heading));
	};
}
