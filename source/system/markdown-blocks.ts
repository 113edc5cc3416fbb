/** Reads the blocks of the Markdown that models write. Invariant: no text, however long or deep, takes long. */
import type {Token} from 'marked';

const LONGEST = 200_000;
const DEEPEST = 8;
/** The lexer takes time with the square of the number of bullets in a row. */
const TOO_MANY_BULLETS = /(?:[-*][ \t]+){100}/;

/** On first use, since setting up its patterns would delay the first frame. The bundler keeps a `require` lazy. */
export const marked = (): typeof import('marked') => require('marked');

const asParagraph = (text: string): Token => ({type: 'paragraph', raw: text, text, tokens: []});

/** The spans inside the blocks are left unread. */
export function markdownBlocks(markdown: string): Token[] {
	const {Lexer, Tokenizer} = marked();
	// A model seldom means HTML, a link definition, indented code or an underlined heading, so those stay text.
	const tokenizer = Object.assign(new Tokenizer(), {html() {}, def() {}, code() {}, lheading() {}});
	const lexer = new Lexer({gfm: true, tokenizer});
	const readBlocks = lexer.blockTokens.bind(lexer);
	let depth = 0;
	lexer.blockTokens = <Tokens extends Token[]>(text: string, tokens: Tokens, isClipped?: boolean) => {
		depth++;
		if (depth <= DEEPEST && text.length <= LONGEST) readBlocks(text, tokens, isClipped);
		else tokens.push(asParagraph(text));
		depth--;
		return tokens;
	};
	const text = markdown.replaceAll('\r\n', '\n');
	if (TOO_MANY_BULLETS.test(text)) return [asParagraph(text)];
	try {
		return lexer.blockTokens(text, []);
	} catch (error) {
		// Thousands of marks in a row overflow the stack inside one of its patterns.
		if (error instanceof RangeError) return [asParagraph(text)];
		throw error;
	}
}

export const newlinesIn = (text: string): number => text.split('\n').length - 1;

export const languageOf = ({lang = ''}: {lang?: string}): string => /^[\w+#-]*/.exec(lang)?.[0] ?? '';
