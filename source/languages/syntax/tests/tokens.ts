/** A file as a row of tokens that a formatter leaves alone: no layout, comments, separators or kind of quotes. */

import {countBefore} from '../../../system/collections.js';
import type {SyntaxNode} from '../../../system/syntax-trees.js';

export interface Token {
	text: string;
	start: number;
	kind: 'name' | 'literal' | 'string' | 'sign';
}

interface Span {
	startIndex: number;
	endIndex: number;
}

const STRINGS = new Set([
	'string',
	'template_string',
	'string_literal',
	'interpreted_string_literal',
	'raw_string_literal',
]);
const STRING_START = /^[a-z]*#*("""(?=.{3})|'''(?=.{3})|["'`])/is;
const LITERALS = /^(number|integer|float|true|false|null|none|nil|undefined|regex_pattern|\w+_literal)$/;
/** Formatters add and drop the brackets of these. */
const LOOSELY_BRACKETED = new Set(['parenthesized_expression', 'formal_parameters']);
/** The end of these gets a token, since the grouping that parentheses or an indent give them has a meaning. */
const GROUP = /^(binary_expression|(binary|boolean)_operator|(if|for|while|with|try)_statement)$/;

/** What is between a literal's quotes. */
export function stringContent(literal: string): string {
	const [start = '', quote = ''] = STRING_START.exec(literal) ?? [];
	return literal
		.slice(start.length, literal.lastIndexOf(quote))
		.replace(/\\(["'`])/g, '$1')
		.replaceAll('\r\n', '\n');
}

function kindOf(type: string): Token['kind'] {
	if (type.includes('identifier')) return 'name';
	return LITERALS.test(type) ? 'literal' : 'sign';
}

export function tokensOf(root: SyntaxNode, source: string): {tokens: Token[]; comments: string[]} {
	const tokens: Token[] = [];
	const comments: string[] = [];
	const parents: string[] = [];
	const cursor = root.walk();

	/** Returns whether it has moved on to a child. */
	function enter(): boolean {
		const type = cursor.nodeType;
		const isString = STRINGS.has(type) && cursor.nodeIsNamed;
		const isComment = type.endsWith('comment');
		if (!isString && !isComment && cursor.gotoFirstChild()) {
			parents.push(type);
			return true;
		}
		const isLoose = (type === '(' || type === ')') && LOOSELY_BRACKETED.has(parents.at(-1) ?? '');
		if (isLoose || type === ',' || type === ';' || type === 'line_continuation') return false;
		const start = cursor.startIndex;
		const text = source.slice(start, cursor.endIndex).trim();
		if (isComment) comments.push(text);
		else if (isString) tokens.push({text: stringContent(text), start, kind: 'string'});
		else if (text)
			tokens.push({text: type === 'jsx_text' ? text.replace(/\s+/g, ' ') : text, start, kind: kindOf(type)});
		return false;
	}

	/** Returns whether any node is left. */
	function leave(): boolean {
		while (!cursor.gotoNextSibling()) {
			if (!cursor.gotoParent()) return false;
			if (GROUP.test(parents.pop() ?? '')) tokens.push({text: ')', start: tokens.at(-1)?.start ?? 0, kind: 'sign'});
		}
		return true;
	}

	while (enter() || leave());
	cursor.delete();
	return {tokens, comments};
}

const firstFrom = (tokens: readonly Token[], index: number): number =>
	countBefore(tokens, ({start}) => start >= index);

export const tokensIn = (tokens: readonly Token[], {startIndex, endIndex}: Span): Token[] =>
	tokens.slice(firstFrom(tokens, startIndex), firstFrom(tokens, endIndex));

export function tokensOutside(tokens: readonly Token[], spans: readonly Span[]): Token[] {
	const isInside = new Uint8Array(tokens.length);
	for (const span of spans) isInside.fill(1, firstFrom(tokens, span.startIndex), firstFrom(tokens, span.endIndex));
	return tokens.filter((_, index) => !isInside[index]);
}
