/** Draws the Markdown that models write. A line break stays one, as it does in the client. */
import {markdownBlocks} from '../../../transcripts/steps/markdown-blocks.js';
import {dim, type Line, plain} from '../../text/line.js';
import {wrap} from '../../text/wrap.js';
import {inlineMarkdown} from './inline-markdown.js';
import {isTableRule, tableLines} from './markdown-table.js';
import {codeLines, type Page} from './page.js';

function proseLine(line: string, width: number): Line[] {
	const heading = /^#{1,6} +/.exec(line)?.[0];
	if (heading)
		return wrap(inlineMarkdown(line.slice(heading.length), {bold: true, underline: heading.length < 4}), width);
	if (/^(-{3,}|\*{3,}|_{3,})$/.test(line.trim())) return [[dim('─'.repeat(Math.max(1, Math.min(width, 40))))]];
	const quote = /^ {0,3}> ?/.exec(line)?.[0];
	if (quote) return wrap(inlineMarkdown(line.slice(quote.length), {italic: true}), width, {first: [dim('│ ')]});
	const [lead = '', spaces = '', marker = ''] = /^( *)([-*+] |\d{1,9}[.)] )?/.exec(line) ?? [];
	const first = spaces.slice(0, width / 3) + marker.replace(/^[-*+]/, '•');
	return wrap(inlineMarkdown(line.slice(lead.length)), width, {
		first: [plain(first)],
		rest: [plain(' '.repeat(first.length))],
	});
}

function proseLines(lines: readonly string[], width: number): Line[] {
	const drawn: Line[][] = [];
	for (let index = 0; index < lines.length; index++) {
		const line = lines[index] ?? '';
		if (line.includes('|') && isTableRule(lines[index + 1])) {
			const rows = [line];
			for (index++; lines[index + 1]?.includes('|'); index++) rows.push(lines[index + 1] ?? '');
			drawn.push(tableLines(rows, width));
		} else {
			drawn.push(proseLine(line, width));
		}
	}
	return drawn.flat();
}

export function markdownLines(markdown: string, page: Page): Line[] {
	const margin = [dim('│ ')];
	return markdownBlocks(markdown.trim()).flatMap(block =>
		block.kind === 'code'
			? codeLines(block.lines.join('\n'), block.language, page, {first: margin, rest: margin})
			: proseLines(block.lines, page.width),
	);
}
