/** Turns a syntax tree into plain data about its tests and the code around them. */
import {createHash} from 'node:crypto';
import {groupBy} from '../../../system/collections.js';
import type {SyntaxNode} from '../../../system/syntax-trees.js';
import {lineOfNode, type Skip, type TestReader} from './reader.js';
import {type Token, tokensIn, tokensOf, tokensOutside} from './tokens.js';

/** Names and literals. A string is its content behind a `"`. */
export type Words = ReadonlySet<string>;

export interface TestCase {
	/** For people. */
	name: string;
	/** Those of its suites, then its own. */
	titles: readonly string[];
	line: number;
	/** A hash of its code and cases that ignores its title, layout, comments and the kind of quotes. */
	body: string;
	/** A hash of the tables that it names, elsewhere in the file. */
	tables: string;
	/** True too if it is skipped only on a condition. */
	runs: boolean;
	skips: readonly Skip[];
	isEmpty: boolean;
	hasSubtests: boolean;
	words: Words;
	isPrintedAs(printedName: string): boolean;
}

export interface Definition {
	name: string;
	words: Words;
	/** A hash, if it is a variable that holds a list or a map. */
	table: string | undefined;
	/** Whether it is in a module that only tests use. */
	isForTests: boolean;
}

export interface TestOutline {
	tests: TestCase[];
	/** Those outside the tests, by name. */
	definitions: ReadonlyMap<string, Definition[]>;
	/** Those outside the tests and the modules that only tests use. */
	codeWords: Words;
	/** A hash of the same code. */
	code: string;
	comments: string;
	hasErrors: boolean;
	/** If it has errors, the words outside the tests that were found. */
	unreadWords: Words;
	/** How many lines have a skip. */
	skipCount: number;
}

const hashOf = (texts: readonly string[]) => createHash('sha1').update(texts.join('\0')).digest('base64');
const spelt = ({kind, text}: Token) => (kind === 'string' ? `"${text}` : text);
const wordsOf = (tokens: readonly Token[]): Words => new Set(tokens.filter(({kind}) => kind !== 'sign').map(spelt));

/** Whether a variable's value starts as a list or a map does, with its type in Go or a `&` in Rust. */
function isTable(tokens: readonly Token[]): boolean {
	const signs = tokens.filter(({kind}) => kind === 'sign').map(({text}) => text);
	const opening = signs.slice(signs.indexOf('=') + 1).find(sign => sign !== '&' && sign !== 'map');
	return opening === '[' || opening === '{';
}

/** Leaves out local variables. `outside` has the tokens that are in no test, and `code` where those of other code start. */
function definitionsIn(root: SyntaxNode, reader: TestReader, outside: Token[], code: Set<number>): Definition[] {
	const definitions: Definition[] = [];
	let localsEnd = 0;
	for (const node of root.descendantsOfType(Object.keys(reader.definitions))) {
		const {field = '', kind} = reader.definitions[node.type] ?? {};
		const nameNode = node.childForFieldName(field);
		const isLocal = kind === 'variable' && node.startIndex < localsEnd && nameNode?.type !== 'attribute';
		const name = nameNode && !isLocal && tokensIn(outside, nameNode).findLast(token => token.kind === 'name');
		if (!name) continue;
		if (kind !== 'other') localsEnd = Math.max(localsEnd, node.endIndex);
		const tokens = tokensIn(outside, node);
		const table = kind === 'variable' && isTable(tokens) ? hashOf(tokens.map(spelt)) : undefined;
		definitions.push({name: name.text, words: wordsOf(tokens), table, isForTests: !code.has(name.start)});
	}
	return definitions;
}

export function outlineTests(root: SyntaxNode, reader: TestReader, path: string, text: string): TestOutline {
	const {tokens, comments} = tokensOf(root, text);
	const {tests: found, testCode = []} = reader.find(root, path);
	const outside = tokensOutside(
		tokens,
		found.map(({node}) => node),
	);
	const code = tokensOutside(outside, testCode);
	const codeStarts = new Set(code.map(({start}) => start));
	const definitions = groupBy(definitionsIn(root, reader, outside, codeStarts), ({name}) => name);
	const tests = found.map(({titles, node, parts, skips, isEmpty}, index): TestCase => {
		const own = parts.flatMap(part => tokensIn(tokens, part));
		const words = wordsOf(own);
		const named = [...words].flatMap(word => definitions.get(word) ?? []);
		return {
			name: titles.join(reader.separator),
			titles,
			line: lineOfNode(node),
			body: hashOf(own.map(spelt)),
			tables: hashOf(named.map(({table}) => table).filter(table => table !== undefined)),
			runs: skips.every(skip => skip.isConditional),
			skips,
			isEmpty,
			hasSubtests: (found[index + 1]?.node.startIndex ?? Infinity) < node.endIndex,
			words,
			isPrintedAs: reader.isPrintedAs.bind(undefined, titles),
		};
	});
	return {
		tests,
		definitions,
		codeWords: wordsOf(code),
		code: hashOf(code.map(spelt)),
		comments: comments.join('\n'),
		hasErrors: root.hasError,
		unreadWords: wordsOf(root.hasError ? outside : []),
		skipCount: new Set(found.flatMap(({skips}) => skips.map(({line}) => line))).size,
	};
}
