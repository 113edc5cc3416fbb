/** Draws the Markdown that models write. A line break stays one, as it does in the client. */
import type {MarkedToken, Token} from 'marked';
import {languageOf, markdownBlocks, newlinesIn} from '../../../system/markdown-blocks.js';
import {dim, type Line, plain, restyle, type Span} from '../../text/line.js';
import {wrap} from '../../text/wrap.js';
import {inlineMarkdown} from './inline-markdown.js';
import {tableLines} from './markdown-table.js';
import {codeLines, type Page} from './page.js';

const BAR = dim('│ ');
const NARROWEST = 8;

const bulleted = (marker: string): string => marker.replace(/[-*+]/, '•');
const blankLike = (text: string): Span => plain(' '.repeat(text.length));

function withCheckboxAsText(tokens: Token[]): Token[] {
	const [box, text] = tokens;
	return box?.type === 'checkbox' && text ? tokens.toSpliced(0, 2, {...text, raw: box.raw + text.raw}) : tokens;
}

/** A line may look like an item without being one, as when a list goes on at 2 after a paragraph. */
function textLines(line: string, width: number): Line[] {
	const [lead = '', spaces = '', marker = ''] = /^( *)([-*+] |\d{1,9}[.)] )?/.exec(line) ?? [];
	const first = spaces.slice(0, width / 3) + bulleted(marker);
	return wrap(inlineMarkdown(line.slice(lead.length)), width, {first: [plain(first)], rest: [blankLike(first)]});
}

function nested(tokens: Token[], page: Page, first: Span, rest: Span): Line[] {
	const width = page.width - first.text.length;
	if (width < NARROWEST) return [...wrap([first], page.width), ...blocksLines(tokens, page)];
	const [top = [], ...others] = blocksLines(tokens, {...page, width});
	return [[first, ...top], ...others.map(line => [rest, ...line])];
}

function blockLines(token: MarkedToken, page: Page): Line[] {
	const {width} = page;
	const lines = token.raw.trimEnd().split('\n');
	switch (token.type) {
		case 'heading':
			return wrap(inlineMarkdown(token.text, {bold: true, underline: token.depth < 3}), width);
		case 'hr':
			return [[dim('─'.repeat(Math.max(1, Math.min(width, 40))))]];
		case 'code':
			return codeLines(token.text, languageOf(token), page, {first: [BAR], rest: [BAR]});
		case 'table':
			return tableLines(lines.toSpliced(1, 1), width);
		case 'blockquote':
			return nested(token.tokens, page, BAR, BAR).map(line => restyle(line, {italic: true}));
		case 'list':
			return blocksLines(token.items, page);
		case 'list_item': {
			const marker = `${bulleted(/^ *\S+/.exec(token.raw)?.[0] ?? '')} `;
			return nested(withCheckboxAsText(token.tokens), page, plain(marker), blankLike(marker));
		}
		default:
			return lines.flatMap(line => textLines(line, width));
	}
}

/** Keeps the blank lines between blocks, which the lexer counts with the block before them or as a `space`. */
function blocksLines(tokens: Token[], page: Page): Line[] {
	const parts: Line[][] = [];
	let newlines = 0;
	for (const token of tokens) {
		const text = token.raw.trimEnd();
		if (text) {
			const blanks = Array<Line>(Math.max(0, newlines - 1)).fill([]);
			parts.push(blanks, blockLines(token as MarkedToken, page));
			newlines = 0;
		}
		newlines += newlinesIn(token.raw.slice(text.length));
	}
	return parts.flat();
}

export const markdownLines = (markdown: string, page: Page): Line[] =>
	blocksLines(markdownBlocks(markdown.trim()), page);
