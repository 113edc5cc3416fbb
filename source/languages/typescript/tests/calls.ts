/** Reads one call as a test or a suite of node:test, Vitest, Jest, Mocha, Playwright, Bun, Deno or AVA. */
import type {SyntaxNode} from '../../../system/syntax-trees.js';
import {codeChildren, EXPECTED_TO_FAIL, SKIPPED, type Skip, skipAt} from '../../syntax/tests/reader.js';
import {stringContent} from '../../syntax/tests/tokens.js';

/** Also a project's own, such as `testWithDatabase`. */
const TEST = /^([xf]?(it|test|specify)|(it|test)[A-Z_]\w*|\w+Test)$/;
const SUITE = /^([xf]?(describe|context|suite)|describe[A-Z_]\w*)$/;
const SKIPPING = ['skip', 'todo', 'fixme', 'ignore'];
const FAILING = ['fail', 'fails', 'failing', 'expectFailure'];
const CONDITIONS = ['skipIf', 'todoIf', 'failingIf', 'runIf', 'if'];
const TABLES = ['each', 'for', 'prop'];
const NEUTRAL = [
	'only',
	'concurrent',
	'sequential',
	'serial',
	'parallel',
	'shuffle',
	'describe',
	'suite',
	'test',
	'it',
];
const MODIFIERS = new Set([...SKIPPING, ...FAILING, ...CONDITIONS, ...TABLES, ...NEUTRAL]);
const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function', 'method_definition'];

/** One name in `test.skipIf(a).each(b)`, with what it is called with. */
export interface CallLink {
	name: string;
	node: SyntaxNode;
	input?: SyntaxNode;
}

export interface TestCall {
	isSuite: boolean;
	title: string;
	callback: SyntaxNode | undefined;
	tables: SyntaxNode[];
	skips: Skip[];
	only: SyntaxNode | undefined;
}

const isString = (node: SyntaxNode | undefined) => node?.type === 'string' || node?.type === 'template_string';
const isFunction = (node: SyntaxNode | undefined) => FUNCTIONS.includes(node?.type ?? '');

/** Empty unless the expression starts with a name. */
export function callLinksOf(expression: SyntaxNode | null): CallLink[] {
	const links: CallLink[] = [];
	let input: SyntaxNode | undefined;
	for (let node = expression; node; ) {
		const {type} = node;
		if (type === 'identifier' || type === 'this') return [{name: node.text, node, input}, ...links.reverse()];
		if (type === 'call_expression') {
			input = node.childForFieldName('arguments') ?? undefined;
			node = node.childForFieldName('function');
		} else if (type === 'parenthesized_expression') {
			node = node.firstNamedChild;
		} else if (type === 'ternary_expression') {
			// As in `(isWindows ? test.skip : test)`.
			const [first] = callLinksOf(node.childForFieldName('consequence'));
			const [second] = callLinksOf(node.childForFieldName('alternative'));
			return first && second ? [first, {name: 'skipIf', node}, ...links.reverse()] : [];
		} else if (links.length < MODIFIERS.size) {
			const property = node.childForFieldName('property');
			if (property) links.push({name: property.text, node: property, input});
			input = undefined;
			node = property && node.childForFieldName('object');
		} else break;
	}
	return [];
}

export const startsTests = (name: string): boolean => TEST.test(name) || SUITE.test(name) || name === 'Deno';

/** The skip that a modifier or an option stands for. With no condition, it always holds. */
export function skipsNamed(name: string, node: SyntaxNode, condition?: SyntaxNode): Skip[] {
	if (![...SKIPPING, ...FAILING, ...CONDITIONS].includes(name)) return [];
	const [always, never] = name === 'runIf' || name === 'if' ? ['false', 'true'] : ['true', 'false'];
	if (condition?.type === never) return [];
	const isAlways = condition ? condition.type === always || isString(condition) : !CONDITIONS.includes(name);
	return [skipAt(node, /fail/i.test(name) ? EXPECTED_TO_FAIL : SKIPPED, !isAlways)];
}

function optionsIn(inputs: SyntaxNode[]): Map<string, SyntaxNode> {
	const members = inputs.filter(({type}) => type === 'object').flatMap(codeChildren);
	const keyOf = (member: SyntaxNode) => (member.firstNamedChild ?? member).text.replace(/["']/g, '');
	return new Map(members.map(member => [keyOf(member), member.childForFieldName('value') ?? member]));
}

function titleOf(node: SyntaxNode): string {
	if (isString(node)) return stringContent(node.text);
	const name = isFunction(node) ? node.childForFieldName('name') : undefined;
	return name?.text ?? `\${${isFunction(node) ? '' : node.text.replace(/[\s{}]/g, '')}}`;
}

/** `links` start with the name of a test or a suite. */
export function testCallOf(links: CallLink[], inputs: SyntaxNode[]): TestCall | undefined {
	const [root, ...modifiers] = links;
	const [first] = inputs;
	if (!root || !first || !modifiers.every(({name}) => MODIFIERS.has(name))) return undefined;
	const options = optionsIn(inputs);
	const isDeno = root.name === 'Deno';
	const title = isDeno && !isString(first) ? (options.get('name') ?? options.get('fn') ?? first) : first;
	// A helper may wrap the function.
	const wrapped = inputs
		.slice(1)
		.find(input => codeChildren(input.childForFieldName('arguments')).some(isFunction));
	const callback = (isDeno ? inputs : inputs.slice(1)).find(isFunction) ?? options.get('fn') ?? wrapped;
	const isOwnHelper = /[A-Z_]/.test(root.name) && !isDeno;
	const isSuite = links.some(({name}) => SUITE.test(name));
	if (!callback && (!isString(title) || isOwnHelper || isSuite)) return undefined;
	if (TABLES.includes(links.at(-1)?.name ?? '') && !links.at(-1)?.input) return undefined;

	// A syntax error can part a title from its function.
	const isPending =
		root.name.startsWith('x') || (!callback && inputs.length === 1 && !first.tree.rootNode.hasError);
	const onlyOption = options.get('only');
	const onlyLink = /^f(it|test|describe)$/.test(root.name) ? root : modifiers.find(({name}) => name === 'only');
	return {
		isSuite,
		title: titleOf(title),
		callback,
		tables: modifiers.flatMap(({name, input}) => (TABLES.includes(name) && input ? input : [])),
		skips: [
			...modifiers.flatMap(({name, node, input}) => skipsNamed(name, node, codeChildren(input)[0])),
			...[...options].flatMap(([name, value]) => skipsNamed(name, value, value)),
			...(isPending ? [skipAt(root.node)] : []),
		],
		only: onlyLink?.node ?? (onlyOption?.type === 'true' ? onlyOption : undefined),
	};
}
