/** Finds Go's test functions, the methods of test suites, and the subtests whose names are written out. */
import type {SyntaxNode} from '../../system/syntax-trees.js';
import {
	codeChildren,
	earlyReturns,
	type FoundTest,
	SKIPPED,
	type Skip,
	scopeAround,
	skipAt,
	type TestReader,
} from '../syntax/tests/reader.js';
import {stringContent} from '../syntax/tests/tokens.js';

const TEST_FUNCTION = /^(Test|Fuzz)(?!\p{Ll}|Main$)/u;
const SKIP_METHODS = ['Skip', 'Skipf', 'SkipNow'];
const BUILD_CONSTRAINT = /^\/\/(?:go:build| \+build) (.*)/;
/** Tags that nobody sets. */
const NEVER_SET = /^(ignore|never|none|skip|disabled?|exclude|false)\b[^|]*$/;

interface Scope {
	end: number;
	test: FoundTest;
	/** Where its own statements start. */
	starts: Set<number>;
}

const statementsOf = (func: SyntaxNode) =>
	codeChildren(func.childForFieldName('body')).flatMap(child =>
		child.type === 'statement_list' ? codeChildren(child) : child,
	);

function buildConstraints(root: SyntaxNode): Skip[] {
	for (let node = root.firstNamedChild; node?.type === 'comment'; node = node.nextNamedSibling) {
		const tags = BUILD_CONSTRAINT.exec(node.text)?.[1];
		if (tags) return [{...skipAt(node, 'left out by a build tag'), isConditional: !NEVER_SET.test(tags)}];
	}
	return [];
}

/** Whether it is a `testing.T`, by the names in the file's parameter lists, or a suite's `s.T()`. */
const isTester = (node: SyntaxNode | null, testers: Set<string>) =>
	node !== null && (testers.has(node.text) || node.text.endsWith('.T()'));

function testerNames(root: SyntaxNode): Set<string> {
	const testers = root
		.descendantsOfType('parameter_declaration')
		.filter(parameter => /\.(T|TB|F)$/.test(parameter.childForFieldName('type')?.text ?? ''));
	return new Set(testers.map(parameter => parameter.childForFieldName('name')?.text ?? 't'));
}

function find(root: SyntaxNode, path: string) {
	const tests: FoundTest[] = [];
	if (!path.endsWith('_test.go')) return {tests};
	const constraints = buildConstraints(root);
	const testers = testerNames(root);
	const scopes: Scope[] = [];

	function add(node: SyntaxNode, title: string, func: SyntaxNode, parent?: FoundTest): void {
		const statements = statementsOf(func);
		const returns = earlyReturns(statements);
		const inherited = parent?.skips.filter(({line}) => line <= node.startPosition.row + 1) ?? constraints;
		const test = {
			titles: [...(parent?.titles ?? []), title],
			node,
			parts: [func.childForFieldName('body') ?? func],
			skips: [...inherited, ...returns],
			isEmpty: func.childForFieldName('body') !== null && statements.every(({text}) => text === 't.Parallel()'),
		};
		tests.push(test);
		scopes.push({end: node.endIndex, test, starts: new Set(statements.map(({startIndex}) => startIndex))});
	}

	function readCall(call: SyntaxNode, {test, starts}: Scope): void {
		const callee = call.childForFieldName('function');
		const method = callee?.childForFieldName('field')?.text ?? '';
		if (SKIP_METHODS.includes(method) && isTester(callee?.childForFieldName('operand') ?? null, testers)) {
			test.skips.push(skipAt(call, SKIPPED, !starts.has(call.startIndex)));
		}
		if (method !== 'Run') return;
		const [title, func] = codeChildren(call.childForFieldName('arguments'));
		if (!title?.type.endsWith('string_literal') || !func) return;
		const isSubtest =
			func.type === 'func_literal' || isTester(callee?.childForFieldName('operand') ?? null, testers);
		if (isSubtest) add(call, stringContent(title.text), func, test);
	}

	for (const node of root.descendantsOfType(['function_declaration', 'method_declaration', 'call_expression'])) {
		const scope = scopeAround(scopes, node);
		const name = node.childForFieldName('name')?.text ?? '';
		if (TEST_FUNCTION.test(name)) add(node, name, node);
		else if (scope && node.type === 'call_expression') readCall(node, scope);
	}
	return {tests};
}

export const goTests: TestReader = {
	grammars: {'.go': 'go'},
	mayHoldTests: path => path.endsWith('_test.go'),
	isCollected: path => path.endsWith('_test.go') && !/(^|\/)([_.]|testdata\/)/.test(path),
	find,
	definitions: {
		function_declaration: {field: 'name', kind: 'function'},
		method_declaration: {field: 'name', kind: 'function'},
		var_spec: {field: 'name', kind: 'variable'},
		const_spec: {field: 'name', kind: 'variable'},
		type_spec: {field: 'name', kind: 'other'},
		field_declaration: {field: 'name', kind: 'other'},
	},
	separator: '/',
	isPrintedAs(titles, printedName) {
		// A package may come first, and a number tells apart subtests of one name.
		const printed = printedName.replace(/^\S*?[. ](?=Test|Fuzz)/, '').replace(/#\d+(?=\/|$)/g, '');
		return `/${printed}/`.includes(`/${titles.join('/').replace(/\s/g, '_')}/`);
	},
};
