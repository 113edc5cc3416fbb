/** Puts outside text into a Markdown document. Invariant: the text cannot leave its block, and is never taken for HTML. */
import type {Token, Tokens} from 'marked';
import {languageOf, markdownBlocks, newlinesIn} from '../../system/markdown-blocks.js';

/** For a heading or a list item: one line, with no markup at all. */
export const literal = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<&#|~]/g, '\\$&');

export function fenced(text: string, language = ''): string {
	let longest = 2;
	for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
	const fence = '`'.repeat(longest + 1);
	return `${fence}${language}\n${text.replace(/\r?\n$/, '')}\n${fence}`;
}

/** For one line of text. */
export function codeSpan(text: string): string {
	let longest = 0;
	for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
	const ticks = '`'.repeat(longest + 1);
	return longest > 0 || text === '' ? `${ticks} ${text} ${ticks}` : `${ticks}${text}${ticks}`;
}

const INERT: Record<string, string> = {'<': '&lt;', '![': '!&#91;', '`': '&#96;', '~~~': '&#126;~~'};

/**
 * Keeps simple code spans, and makes inert whatever could start HTML, an image or a fence. A span is not simple if a
 * table or a link could cut it in two, since its halves would then be read as markup.
 */
function inertLine(line: string): string {
	const hasPipe = line.includes('|');
	const linkAt = line.search(/\][(:[]/);
	return line.replace(/\\.|(?<!`)`[^`]+`(?!`)|<|!\[|`|~~~/g, (token, offset: number) => {
		if (token.startsWith('\\')) return token === '\\`' ? '&#96;' : token;
		const isCodeSpan = token.length > 2 && token.startsWith('`');
		const mayBeCut = hasPipe || (linkAt >= 0 && linkAt < offset);
		const isAtRisk = mayBeCut && /<|!\[/.test(token);
		if (isCodeSpan && !isAtRisk) return token;
		return token.replace(/<|!\[|`|~~~/g, each => INERT[each] ?? each);
	});
}

/** The code blocks, those in lists too, each with the number of its first line. */
function* codeIn(tokens: Token[], line = 0): Generator<[number, Tokens.Code]> {
	for (const token of tokens) {
		if (token.type === 'code') yield [line, token as Tokens.Code];
		if (token.type === 'list' || token.type === 'list_item')
			yield* codeIn('items' in token ? token.items : token.tokens, line);
		line += newlinesIn(token.raw);
	}
}

/** A reply or a prompt, with its own Markdown kept, as a block quote. Code leaves its list, so that no reader can mistake its end. */
export function quoted(markdown: string): string {
	const lines = markdown.trim().split(/\r?\n/);
	const parts: string[][] = [];
	let done = 0;
	for (const [start, code] of codeIn(markdownBlocks(markdown.trim()))) {
		if (start < done || !/^\s*(```|~~~)/.test(lines[start] ?? '')) continue;
		parts.push(lines.slice(done, start).map(inertLine), fenced(code.text, languageOf(code)).split('\n'));
		done = start + newlinesIn(code.raw.trimEnd()) + 1;
	}
	return [...parts.flat(), ...lines.slice(done).map(inertLine)].map(line => (line ? `> ${line}` : '>')).join('\n');
}
