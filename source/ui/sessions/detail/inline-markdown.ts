import type {MarkedToken, Token} from 'marked';
import {marked} from '../../../system/markdown-blocks.js';
import type {Span, Style} from '../../text/line.js';

/** Marks that are never closed take time with the square of their number, and nested ones fill the stack. */
const MOST_MARKS = 200;
const LONGEST_LINE = 10_000;

const spansOf = (tokens: Token[], style: Style): Span[] =>
	(tokens as MarkedToken[]).flatMap((token): Span[] => {
		if (token.type === 'codespan') return [{...style, text: token.text, color: 'cyan'}];
		if (token.type === 'escape') return [{...style, text: token.text}];
		if (token.type === 'em') return spansOf(token.tokens, {...style, italic: true});
		// Two underscores are more often part of a name, such as __init__.
		if (token.type === 'strong' && token.raw.startsWith('*')) return spansOf(token.tokens, {...style, bold: true});
		if (token.type !== 'link' || !token.raw.startsWith('[')) return [{...style, text: token.raw}];
		const label = spansOf(token.tokens, {...style, underline: true});
		return token.href === token.text ? label : [...label, {text: ` (${token.href})`, dim: true}];
	});

/** Code, bold, italics and links within one line. All else stays as it was written. */
export function inlineMarkdown(text: string, style: Style = {}): Span[] {
	const marks = text.length > LONGEST_LINE ? 0 : (text.match(/[*_`[\\]/g)?.length ?? 0);
	if (marks > 0 && marks <= MOST_MARKS) return spansOf(marked().Lexer.lexInline(text, {gfm: false}), style);
	return text ? [{...style, text}] : [];
}
