import type {Span, Style} from '../../text/line.js';

// Each part is bounded, so that a line full of unclosed marks is read in linear time.
const INLINE = new RegExp(
	[
		/(?<!`)(?<ticks>`{1,3})(?!`)(?<code>.{1,500}?)(?<!`)\k<ticks>(?!`)/,
		/\\(?<escaped>[\\`*_[\]()#|~<>])/,
		/\*\*(?<strong>\S.{0,500}?)\*\*(?!\*)/,
		/(?<![\w*])(?<mark>[*_])(?<stressed>[^\s*_][^*_]{0,300})(?<!\s)\k<mark>(?![\w*])/,
		/\[(?<label>[^[\]]{1,300})\]\((?<target>[^\s)]{1,500})\)/,
	]
		.map(part => part.source)
		.join('|'),
	'g',
);

/** Code, bold, italics and links within one line. What it does not know stays as it was written. */
export function inlineMarkdown(text: string, style: Style = {}): Span[] {
	const spans: Span[] = [];
	let end = 0;
	for (const match of text.matchAll(INLINE)) {
		const {code, escaped, strong, stressed, label, target} = match.groups ?? {};
		spans.push({...style, text: text.slice(end, match.index)});
		end = match.index + match[0].length;
		if (code) spans.push({...style, text: code, color: 'cyan'});
		if (escaped) spans.push({...style, text: escaped});
		if (strong) spans.push(...inlineMarkdown(strong, {...style, bold: true}));
		if (stressed) spans.push(...inlineMarkdown(stressed, {...style, italic: true}));
		if (label) spans.push(...inlineMarkdown(label, {...style, underline: true}));
		if (target && target !== label) spans.push({text: ` (${target})`, dim: true});
	}
	spans.push({...style, text: text.slice(end)});
	return spans.filter(span => span.text);
}
