/** Tells whether an edit has changed nothing but a file's layout. Invariant: in doubt, it has changed more. */

import {extname} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {createScanner} from 'jsonc-parser';
import {readSyntaxTree, type SyntaxNode} from '../../system/syntax-trees.js';
import {grammarOfFile} from './grammars.js';

/** They come and go with brackets or a leading `|`, whose effect the nodes round them show. */
const WRAPPERS = /^(parenthesized_(expression|type)|formal_parameters|required_parameter|union_type)$/;
const HAS_ANY_SEPARATOR = /^(object_type|interface_body|class_body)$/;
/** Their children do not cover all their text. */
const LITERALS = /^(string|\w*(string|char|rune)_literal|regex)$/;

/** Brackets end a chain such as `a?.b`, which no other node shows. */
function isWrapper(node: SyntaxNode): boolean {
	if (!WRAPPERS.test(node.type)) return false;
	return !(/^(member|call|subscript)_expression$/.test(node.parent?.type ?? '') && node.text.includes('?.'));
}

function isLayout(node: SyntaxNode): boolean {
	const {type} = node;
	if (!/^[()|,;]$/.test(type)) return type === 'line_continuation' || type === '\n';
	// Finding a parent walks the tree from its root.
	const {parent} = node;
	if (type === '(' || type === ')') return parent?.type !== 'token_tree';
	if (type === '|') return parent?.type === 'union_type' && !node.previousSibling;
	if (HAS_ANY_SEPARATOR.test(parent?.type ?? '')) return true;
	const next = node.nextSibling;
	if (type === ';') return !next && parent?.type !== 'empty_statement';
	// After another it leaves a hole, and in Python's `a[b,]` it makes a tuple.
	const hasMeaning = node.previousSibling?.type === ',' || parent?.type === 'subscript';
	return !hasMeaning && /^[)\]}>]$/.test(next?.type ?? '');
}

function wordOf({type, text}: SyntaxNode): string {
	if (type.endsWith('comment')) return text.replace(/\s+/g, ' ');
	if (type === 'jsx_text') return text.replace(/^\s*\n\s*|\s*\n\s*$/g, '').replace(/\s*\n\s*/g, ' ');
	const [, prefix, , content] = (type === 'string' && /^(\w*)('''|"""|'|")(.*)\2$/s.exec(text)) || [];
	if (prefix === undefined || content === undefined) return text;
	const isRaw = /r/i.test(prefix);
	return `${prefix}"${isRaw ? content : content.replace(/\\(.)/g, (escaped, sign) => (/['"]/.test(sign) ? sign : escaped))}`;
}

/** The tree as a list, without its layout. Undefined if the grammar does not understand all of it. */
function outlineOf(root: SyntaxNode): string[] | undefined {
	if (root.hasError) return undefined;
	const words: string[] = [];
	const waiting: (SyntaxNode | 'end')[] = [root];
	for (let node = waiting.pop(); node; node = waiting.pop()) {
		if (node === 'end') {
			words.push(node);
		} else if (node.childCount === 0 || LITERALS.test(node.type) || node.type.endsWith('comment')) {
			const word = isLayout(node) ? '' : wordOf(node);
			if (word) words.push(`'${word}`);
		} else {
			if (!isWrapper(node)) {
				words.push(node.type);
				waiting.push('end');
			}
			for (const child of node.children.toReversed()) waiting.push(child);
		}
	}
	return words;
}

function jsonTokens(text: string): string[] {
	const scanner = createScanner(text);
	const tokens: string[] = [];
	while (scanner.getPosition() < text.length) {
		scanner.scan();
		tokens.push(text.slice(scanner.getTokenOffset(), scanner.getPosition()).trim());
	}
	return tokens.filter(Boolean);
}

export async function isReformatting(path: string, before: string, after: string): Promise<boolean> {
	const extension = extname(path);
	const grammar = grammarOfFile(path);
	async function read(saved: string): Promise<string[] | undefined> {
		const text = saved.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
		if (grammar) return readSyntaxTree(grammar, text, outlineOf);
		if (extension === '.json' || extension === '.jsonc') return jsonTokens(text);
		return text
			.trimEnd()
			.split('\n')
			.map(line => line.trimEnd());
	}
	const outline = await read(before);
	return outline !== undefined && isDeepStrictEqual(outline, await read(after));
}
