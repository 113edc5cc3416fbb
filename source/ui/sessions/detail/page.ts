/** What the parts of a step's detail are drawn with, and how long ones are folded. */

import {count} from '../../../system/words.js';
import {highlight} from '../../text/highlight.js';
import {dim, type Line, plain} from '../../text/line.js';
import {type WrapOptions, wrap, wrapText} from '../../text/wrap.js';

const CHARACTERS_PER_LINE = 200;
const MOST_MATCHES = 10;

export interface Page {
	width: number;
	cwd: string;
	isUnfolded: boolean;
	/** The search, whose matches a fold must not hide. */
	pattern: RegExp | undefined;
	/** Called when the page could now be drawn better. */
	onStale(): void;
}

type Draw = (part: string, page: Page) => Line[];

export const pageNote = (text: string, page: Page): Line[] => wrapText(text, page.width, {dim: true});

export function codeLines(code: string, language: string, page: Page, {first, rest}: WrapOptions = {}): Line[] {
	return highlight(code.split(/\r?\n/), language, page.onStale).flatMap((line, index) =>
		wrap(line, page.width, {first: index === 0 ? first : rest, rest, anywhere: language !== 'bash'}),
	);
}

export const outputLines = (text: string, page: Page): Line[] => wrapText(text, page.width);

function hiddenMatches(hidden: string, page: Page): Line[] {
	const {pattern} = page;
	const lines = pattern?.test(hidden) ? hidden.split('\n').filter(line => pattern.test(line)) : [];
	return lines.slice(0, MOST_MATCHES).flatMap(line => {
		const start = Math.max(0, (pattern?.exec(line)?.index ?? 0) - CHARACTERS_PER_LINE / 4);
		return wrap([plain(line.slice(start, start + CHARACTERS_PER_LINE).trim())], page.width, {first: [dim('… ')]});
	});
}

/** Draws about the first `head` lines of a long text and its last `tail`, and says what lies between. */
export function folded(text: string, page: Page, draw: Draw, head: number, tail = 0): Line[] {
	if (!text) return [];
	if (page.isUnfolded) return draw(text, page);
	const lines = text.split('\n');
	const opening = lines.slice(0, head).join('\n');
	const closing = lines.slice(-tail).join('\n');
	const start = opening.slice(0, head * CHARACTERS_PER_LINE);
	const end = tail > 0 ? closing.slice(-tail * CHARACTERS_PER_LINE) : '';
	const hidden = text.slice(start.length, text.length - end.length).replace(/^\n|\n$/g, '');
	const hiddenLines = hidden.split('\n').length;
	// A fold that saves next to nothing is only in the way.
	if (hiddenLines <= 3 && hidden.length <= 3 * CHARACTERS_PER_LINE) return draw(text, page);
	const amount = hiddenLines > 3 ? count(hiddenLines, 'more line') : count(hidden.length, 'more character');
	const fold = [...pageNote(`… ${amount} (o unfolds)`, page), ...hiddenMatches(hidden, page)];
	return [...draw(start, page), ...fold, ...(end ? draw(end, page) : [])];
}
