/** Finds the tests that pytest and unittest collect. */
import {isTestPath} from '../../model/test-paths.js';
import {nameOf} from '../../system/paths.js';
import type {SyntaxNode} from '../../system/syntax-trees.js';
import {
	codeChildren,
	EXPECTED_TO_FAIL,
	earlyReturns,
	type FoundTest,
	SKIPPED,
	type Skip,
	skipAt,
	type TestReader,
} from '../syntax/tests/reader.js';

const SKIPPING_CALL = /^(pytest\.|self\.|unittest\.)?(skip|xfail|importorskip|skipTest|SkipTest)$/;
const SET_UP = /^(setUp|setUpClass|setUpModule|asyncSetUp|setup_(method|class|module|function))$/;
const CASES = /(parametrize|expand|parameters|given|example|data)$/;
const DEFINITIONS = ['function_definition', 'class_definition'];
/** What a definition may be in, and still be its module's or its class's. */
const WRAPPERS = /^(ERROR|block|(if|try|with)_statement|(else|elif|except)_clause)$/;

interface Suite {
	body: SyntaxNode;
	titles: string[];
	skips: Skip[];
	cases: SyntaxNode[];
}

const calleeOf = (node: SyntaxNode) => (node.childForFieldName('function') ?? node).text;
const expressionOf = (statement: SyntaxNode) =>
	(statement.type === 'expression_statement' && statement.firstNamedChild) || statement;
const isFiller = (statement: SyntaxNode) =>
	['pass_statement', 'ellipsis', 'string'].includes(expressionOf(statement).type);

/** `aliases` has what the module's variables hold, as a mark is often given a name. */
function skipsByMark(mark: SyntaxNode, aliases: Map<string, SyntaxNode>): Skip[] {
	const meant = aliases.get(mark.text) ?? mark;
	const name = calleeOf(meant).split('.').at(-1) ?? '';
	const [first] = codeChildren(meant.childForFieldName('arguments'));
	const isAlways = first?.text === (name === 'skipUnless' ? 'False' : 'True');
	if (name === 'skip') return [skipAt(mark)];
	if (/^skip_?(if|unless)/i.test(name)) return [skipAt(mark, SKIPPED, !isAlways)];
	if (name !== 'xfail' && name !== 'expectedFailure') return [];
	return [skipAt(mark, EXPECTED_TO_FAIL, first !== undefined && first.type !== 'keyword_argument' && !isAlways)];
}

function skipsByCalls(statements: SyntaxNode[]): Skip[] {
	return statements.flatMap(statement => {
		const calls = statement.descendantsOfType(['call', 'raise_statement']);
		return calls.flatMap(call => {
			const callee = call.type === 'call' ? calleeOf(call) : (call.firstNamedChild?.text ?? '');
			if (!SKIPPING_CALL.test(callee)) return [];
			const isPlain = ['expression_statement', 'raise_statement'].includes(statement.type);
			return skipAt(
				call,
				callee.endsWith('xfail') ? EXPECTED_TO_FAIL : SKIPPED,
				!isPlain || callee.endsWith('importorskip'),
			);
		});
	});
}

function membersOf(body: SyntaxNode): SyntaxNode[] {
	const members = codeChildren(body);
	for (const member of members) if (WRAPPERS.test(member.type)) members.push(...codeChildren(member));
	return members;
}

const definitionOf = (member: SyntaxNode) => member.childForFieldName('definition') ?? member;
const titleOf = (member: SyntaxNode) => definitionOf(member).childForFieldName('name')?.text ?? '';
const statementsOf = (member: SyntaxNode) => codeChildren(definitionOf(member).childForFieldName('body'));

function variablesIn(members: SyntaxNode[]): Map<string, SyntaxNode> {
	const variables = new Map<string, SyntaxNode>();
	for (const assignment of members.map(expressionOf).filter(({type}) => type === 'assignment')) {
		const value = assignment.childForFieldName('right');
		if (value) variables.set(assignment.childForFieldName('left')?.text ?? '', value);
	}
	return variables;
}

/** What a module or a class says of all its tests. */
function skipsOfSuite(body: SyntaxNode, members: SyntaxNode[], aliases: Map<string, SyntaxNode>): Skip[] {
	const variables = variablesIn(members);
	const marked = variables.get('pytestmark');
	const marks = marked ? [marked, ...(['list', 'tuple'].includes(marked.type) ? codeChildren(marked) : [])] : [];
	const isTest = variables.get('__test__');
	const plain = codeChildren(body).filter(statement => statement.descendantsOfType(DEFINITIONS).length === 0);
	const setUp = members.filter(member => SET_UP.test(titleOf(member))).flatMap(statementsOf);
	return [
		...marks.flatMap(mark => skipsByMark(mark, aliases)),
		...(isTest?.text === 'False' ? [skipAt(isTest)] : []),
		...skipsByCalls([...plain, ...setUp]),
	];
}

const basesOf = (definition: SyntaxNode) =>
	codeChildren(definition.childForFieldName('superclasses'))
		.map(({text}) => text)
		.filter(base => base !== 'object');

/** `own` has what the function's suites and decorators say of it. */
function testOf(node: SyntaxNode, own: Omit<Suite, 'body'>, aliases: Map<string, SyntaxNode>): FoundTest {
	const statements = statementsOf(node).filter(statement => !isFiller(statement));
	const caseSkips = own.cases
		.flatMap(table => table.descendantsOfType('attribute'))
		.flatMap(mark => skipsByMark(mark, aliases))
		.map(skip => ({...skip, how: `partly ${skip.how}`, isConditional: true}));
	return {
		titles: own.titles,
		node,
		parts: [...own.cases, ...codeChildren(node.childForFieldName('parameters')), ...statements],
		skips: [...own.skips, ...caseSkips, ...skipsByCalls(statements), ...earlyReturns(statements)],
		isEmpty: statements.length === 0,
	};
}

function find(root: SyntaxNode, path: string) {
	const tests: FoundTest[] = [];
	const aliases = variablesIn(membersOf(root));
	const inherited = new Set(root.descendantsOfType('class_definition').flatMap(basesOf));
	// In other code, a name such as `test_connection` is no test.
	const isTestFile = isTestPath(path);
	const isSuite = (node: SyntaxNode, title: string) =>
		isTestFile
			? /^Test|Mixin|Base/.test(title) || basesOf(node).length > 0 || inherited.has(title)
			: basesOf(node).some(base => base.includes('TestCase'));

	const suites: Suite[] = [{body: root, titles: [], skips: [], cases: []}];
	for (const suite of suites) {
		const members = membersOf(suite.body);
		const suiteSkips = [...suite.skips, ...skipsOfSuite(suite.body, members, aliases)];
		for (const member of members) {
			const node = definitionOf(member);
			const body = node.childForFieldName('body');
			if (!body || !DEFINITIONS.includes(node.type)) continue;
			const title = titleOf(member);
			const marks = codeChildren(member)
				.filter(({type}) => type === 'decorator')
				.flatMap(codeChildren);
			const own = {
				titles: [...suite.titles, title],
				skips: [...suiteSkips, ...marks.flatMap(mark => skipsByMark(mark, aliases))],
				cases: [...suite.cases, ...marks.filter(mark => CASES.test(calleeOf(mark)))],
			};
			const isTest = title.startsWith('test') && !marks.some(mark => calleeOf(mark).endsWith('fixture'));
			if (node.type === 'class_definition') {
				if (isSuite(node, title)) suites.push({body, ...own});
			} else if (isTest && (isTestFile || suite.body !== root)) tests.push(testOf(node, own, aliases));
		}
	}
	return {tests: tests.sort((a, b) => a.node.startIndex - b.node.startIndex)};
}

/** The class, if it is printed, and the function. */
function printedTitles(printedName: string): string[] {
	const [, name, place] = /^(\S+) \(([^\s)]+)\)/.exec(printedName) ?? [];
	if (name && place) return [...place.split('.').filter(part => part !== name), name];
	const [withoutCase = ''] = printedName.split('[');
	return withoutCase.replace(/^.*\.py::/, '').split(/::|\./);
}

export const pythonTests: TestReader = {
	grammars: {'.py': 'python'},
	mayHoldTests: (path, text) => isTestPath(path) || text.includes('TestCase'),
	isCollected: path => /^test|_test\.py$/.test(nameOf(path)),
	find,
	definitions: {
		function_definition: {field: 'name', kind: 'function'},
		assignment: {field: 'left', kind: 'variable'},
		class_definition: {field: 'name', kind: 'other'},
	},
	separator: '::',
	isPrintedAs(titles, printedName) {
		const printed = printedTitles(printedName);
		const isClassKnown = printed.length > 1 && (titles.length > 1 || /^\p{Lu}/u.test(printed.at(-2) ?? ''));
		return printed.at(-1) === titles.at(-1) && (!isClassKnown || printed.at(-2) === titles.at(-2));
	},
};
