/** Puts outside text into a Markdown document. Invariant: it cannot leave its block, and is never taken for HTML. */
import {markdownBlocks} from '../../transcripts/steps/markdown-blocks.js';

/** For a heading or a list item: one line, with no markup at all. */
export const literal = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<&#|~]/g, '\\$&');

export function fenced(text: string, language = ''): string {
	let longest = 2;
	for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
	const fence = '`'.repeat(longest + 1);
	return `${fence}${language}\n${text.replace(/\r?\n$/, '')}\n${fence}`;
}

const INERT: Record<string, string> = {'<': '&lt;', '![': '!&#91;', '`': '&#96;', '~~~': '&#126;~~'};

/**
 * Keeps simple code spans, and makes inert whatever could start HTML, an image or a fence. A span is not simple if a
 * table or a link could cut it in two, since its halves would then be read as markup.
 */
const inertLine = (line: string): string =>
	line.replace(/\\.|(?<!`)`[^`]+`(?!`)|<|!\[|`|~~~/g, (token, offset: number) => {
		if (token.startsWith('\\')) return token === '\\`' ? '&#96;' : token;
		const isAtRisk = /<|!\[/.test(token) && (line.includes('|') || /\][(:[]/.test(line.slice(0, offset + 1)));
		if (token.length > 2 && token.startsWith('`') && !isAtRisk) return token;
		return token.replace(/<|!\[|`|~~~/g, each => INERT[each] ?? each);
	});

/** A reply or a prompt, with its own Markdown kept, as a block quote. */
export const quoted = (markdown: string): string =>
	markdownBlocks(markdown.trim())
		.map(block =>
			block.kind === 'code'
				? fenced(block.lines.join('\n'), block.language)
				: block.lines.map(inertLine).join('\n'),
		)
		.join('\n')
		.replace(/(?<=^|\n)(?=(\n|$)?)/g, (_, blank?: string) => (blank === undefined || blank === '' ? '> ' : '>'));
