/** Names what a change lies in, by indentation and by the look of a line. Nothing is parsed, so it can be wrong. */
import type {LineChange, Lines} from '../../system/line-changes.js';
import {printableLine} from '../../system/printable.js';
import {indentOf} from '../../system/split-cost.js';

/** Reads a text from the top, and says at any point what encloses a line that would come next. */
interface Outline {
	read(line: string): void;
	around(line: string): string | undefined;
}

const LONGEST_HEADING = 80;
const CHARACTERS_READ = 200;
const MARKDOWN_FILE = /\.(md|mdx|markdown)$/i;
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

/** These stand at any depth, whatever block they are in. */
const COMMENT_OR_LABEL = /^(\/[/*]|\*|#(\s|$|if|el|endif|define|pragma)|--\s|(public|private|protected):)/;
/** Such a line belongs to the one above it at its own depth, as the end of a long signature does. */
const CONTINUATION = /^([)\]}>]|\{$|where\b|end$)/;
const STATEMENT =
	/^(if|else|elif|elsif|unless|for|foreach|while|until|do|loop|switch|match|when|case|default|select|try|catch|except|finally|with|using|return|throw|raise|yield|await|new|go|defer|assert|import|from|async (for|with))\b/;
const DECLARATIONS = [
	/^([\w()]+ )*(function|def|fn|func|fun|class|struct|enum|interface|trait|impl|module|namespace)[ *<]/,
	/^(describe|context|it|test)(\.\w+)*[( ]/,
	// A function that is given a name.
	/^[\w$#: ]+ ?[=:] (async )?(function\b|(\(.*\)|[\w$]+)(: [^=]+)? =>)/,
	// A method, and not a call that is given a function or an object.
	/^[\w$#*&:~<>[\], ]+\((?!.*(=>|\bfunc(tion)?\b)).*\)[^(),;]*\{$/,
	// A method whose brace or parameters are on later lines. Only a type or a modifier tells it from a call.
	/^([\w<>[\],*&:]+ )+[\w$#*&:~]+\(([^;]*\))?$/,
];

const isDeclaration = (text: string): boolean =>
	!STATEMENT.test(text) && DECLARATIONS.some(form => form.test(text));
const startOf = (line: string): string => line.slice(0, CHARACTERS_READ).trim();

function codeOutline(): Outline {
	const open: {line: string; indent: number}[] = [];
	return {
		read(line) {
			const indent = indentOf(line);
			const text = startOf(line);
			if (indent < 0 || COMMENT_OR_LABEL.test(text) || CONTINUATION.test(text)) return;
			while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
			open.push({line, indent});
		},
		around(line) {
			const depth = indentOf(line) + Number(CONTINUATION.test(startOf(line)));
			const enclosing = open.filter(({indent}) => indent < depth).map(each => each.line);
			// Data has no declarations. There the outermost line with a name says most, such as a key.
			return enclosing.findLast(each => isDeclaration(startOf(each))) ?? enclosing.find(each => /\w/.test(each));
		},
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

function asHeading(line: string): string {
	const text = Buffer.from(line.slice(0, 8 * LONGEST_HEADING), 'latin1').toString();
	return printableLine([...text.trim().replaceAll('\t', ' ')].slice(0, LONGEST_HEADING).join('').trimEnd());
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
		return heading && asHeading(heading);
	};
}
