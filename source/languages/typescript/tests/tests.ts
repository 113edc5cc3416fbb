/** Finds the tests in TypeScript and JavaScript, with what their suites and their neighbours say of them. */
import {hasTestName, isTestPath} from '../../../model/test-paths.js';
import type {SyntaxNode} from '../../../system/syntax-trees.js';
import {SCRIPT_GRAMMARS} from '../../syntax/grammars.js';
import {
	codeChildren,
	earlyReturns,
	type FoundTest,
	type Skip,
	scopeAround,
	skipAt,
	type TestReader,
} from '../../syntax/tests/reader.js';
import {type CallLink, callLinksOf, skipsNamed, startsTests, type TestCall, testCallOf} from './calls.js';
import {isPrintedTitle} from './names.js';

const TEST_CALL = /(?<![\w$.])(Deno\.test|[xf]?(it|test|specify|describe|suite))(\.\w+){0,4} ?[(`]/;
const HOOK = /^before(Each|All)?$/;

/** The file, a suite, a test, a hook or a loop. */
interface Scope {
	end: number;
	parent?: Scope;
	titles: string[];
	tables: SyntaxNode[];
	skips: Skip[];
	/** Where its own statements start. */
	starts: Set<number>;
	/** What its function calls the test's context. */
	context?: string;
	isOnly?: boolean;
	holdsOnly?: boolean;
}

function* outwards(scope: Scope | undefined): Generator<Scope> {
	for (let each = scope; each; each = each.parent) yield each;
}

function statementsOf(callback: SyntaxNode | undefined): SyntaxNode[] | undefined {
	const body = callback?.childForFieldName('body');
	return body?.type === 'statement_block' ? codeChildren(body) : body ? [body] : undefined;
}

const startsOf = (statements: SyntaxNode[] = []) =>
	new Set(statements.map(each => ((each.type === 'return_statement' && each.firstNamedChild) || each).startIndex));

function contextOf(callback: SyntaxNode | undefined): string | undefined {
	const parameter =
		callback?.childForFieldName('parameter') ?? callback?.childForFieldName('parameters')?.firstNamedChild;
	return (parameter?.childForFieldName('pattern') ?? parameter)?.text;
}

const resolved = (links: CallLink[], aliases: Map<string, CallLink[]>) =>
	links.flatMap((link, index) => (index === 0 && aliases.get(link.name)) || link);

/** Other names for `test` and `describe`, as from `import {test as check}` or `const slow = test.skipIf(quick)`. */
function aliasesIn(root: SyntaxNode): Map<string, CallLink[]> {
	const aliases = new Map<string, CallLink[]>();
	for (const node of root.descendantsOfType(['import_specifier', 'variable_declarator'])) {
		const name = node.childForFieldName('name');
		const alias = node.type === 'import_specifier' ? node.childForFieldName('alias') : name;
		const links = resolved(callLinksOf(node.childForFieldName('value') ?? (alias === name ? null : name)), aliases);
		const isRunner = /^(it|test|describe|suite)$/.test(links[0]?.name ?? '') && !links[0]?.input;
		if (alias && isRunner)
			aliases.set(
				alias.text,
				links.filter(link => link.name !== 'extend'),
			);
	}
	return aliases;
}

/** Such as `t.skip()`, `this.skip()`, Playwright's `test.skip(isSlow)`, and a `skip` taken from the context. */
function skipsByCall(call: SyntaxNode, links: CallLink[], inputs: SyntaxNode[], scope: Scope): Skip[] {
	const [owner = '', method] = links.map(({name}) => name);
	const contexts = [...outwards(scope)].map(({context}) => context);
	const isOwned =
		owner === 'test' ||
		(/^(skip|todo|fixme)$/.test(method ?? '') && (owner === 'this' || contexts.includes(owner)));
	const isTaken = owner === 'skip' && contexts.some(context => /^\{.*\bskip\b/s.test(context ?? ''));
	if (links.length > 2 || !(isOwned || isTaken)) return [];
	const isOwnStatement = scope.starts.has(call.startIndex);
	return skipsNamed(method ?? owner, call, inputs[0]).map(skip =>
		isOwnStatement || skip.isConditional ? skip : skipAt(call, skip.how, true),
	);
}

function find(root: SyntaxNode, path: string) {
	const isTestFile = isTestPath(path);
	const aliases = aliasesIn(root);
	const file: Scope = {end: Infinity, titles: [], tables: [], skips: [], starts: startsOf(codeChildren(root))};
	const scopes = [file];
	const found: {test: Omit<FoundTest, 'skips'>; scope: Scope}[] = [];
	let firstOnly: SyntaxNode | undefined;

	function open(node: SyntaxNode, parent: Scope, own: Partial<Scope>): Scope {
		const scope = {
			end: node.endIndex,
			parent,
			titles: parent.titles,
			tables: parent.tables,
			skips: [],
			starts: new Set<number>(),
			...own,
		};
		scopes.push(scope);
		return scope;
	}

	function add(node: SyntaxNode, parent: Scope, inputs: SyntaxNode[], call: TestCall): void {
		const statements = statementsOf(call.callback);
		const scope = open(node, parent, {
			titles: [...parent.titles, call.title],
			tables: [...parent.tables, ...call.tables],
			skips: [...call.skips, ...(call.isSuite ? [] : earlyReturns(statements ?? []))],
			starts: startsOf(statements),
			context: contextOf(call.callback),
			isOnly: call.only !== undefined,
		});
		firstOnly ??= call.only;
		if (call.only) for (const each of outwards(scope)) each.holdsOnly = true;
		if (call.isSuite) return;
		const parts = [...scope.tables, ...(statements ?? (call.callback ? [call.callback] : inputs.slice(1)))];
		found.push({test: {titles: scope.titles, node, parts, isEmpty: statements?.length === 0}, scope});
	}

	function readCall(node: SyntaxNode, scope: Scope): void {
		const written = callLinksOf(node.childForFieldName('function'));
		const [first, second] = written;
		if (!first) return;
		const isSubtest = first.name === scope.context && /^(test|step)$/.test(second?.name ?? '') && second;
		const links = isSubtest ? [{...isSubtest, name: 'test'}, ...written.slice(2)] : resolved(written, aliases);
		const last = links.at(-1)?.name ?? '';
		const isTestLike = startsTests(links[0]?.name ?? '');
		if (!isTestLike && !/^(skip|todo|fixme|forEach|before\w*)$/.test(last)) return;
		const inputs = codeChildren(node.childForFieldName('arguments'));
		const call = isTestLike ? testCallOf(links, inputs) : undefined;
		// Other code may have a function called `test`.
		if (call && (call.callback || isTestFile)) add(node, scope, inputs, call);
		// A skip in a hook is its suite's.
		else if (HOOK.test(last))
			open(node, scope, {
				skips: scope.skips,
				starts: startsOf(statementsOf(inputs.at(-1))),
				context: contextOf(inputs.at(-1)),
			});
		else scope.skips.push(...skipsByCall(node, links, inputs, scope));
	}

	for (const node of root.descendantsOfType(['call_expression', 'for_in_statement'])) {
		const scope = scopeAround(scopes, node) ?? file;
		const callee = node.childForFieldName('function');
		const isForEach = callee?.childForFieldName('property')?.text === 'forEach';
		const table = isForEach ? callee.childForFieldName('object') : node.childForFieldName('right');
		if (table) open(node, scope, {tables: [...scope.tables, table], skips: scope.skips, context: scope.context});
		else readCall(node, scope);
	}

	const tests = found.map(({test, scope}) => {
		const around = [...outwards(scope)];
		const skips = [...new Set(around.flatMap(each => each.skips))];
		const isChosen = scope.holdsOnly || around.some(({isOnly}) => isOnly);
		return {
			...test,
			skips: firstOnly && !isChosen ? [...skips, skipAt(firstOnly, 'left out by an "only"')] : skips,
		};
	});
	return {tests};
}

const isCollected = (path: string) => hasTestName(path) || /(^|\/)(test|__tests__)\//.test(path);

export const typescriptTests: TestReader = {
	grammars: SCRIPT_GRAMMARS,
	mayHoldTests: (path, text) => hasTestName(path) || TEST_CALL.test(text),
	isCollected,
	find,
	definitions: {
		function_declaration: {field: 'name', kind: 'function'},
		generator_function_declaration: {field: 'name', kind: 'function'},
		method_definition: {field: 'name', kind: 'function'},
		variable_declarator: {field: 'name', kind: 'variable'},
		assignment_expression: {field: 'left', kind: 'variable'},
		class_declaration: {field: 'name', kind: 'other'},
		enum_declaration: {field: 'name', kind: 'other'},
		interface_declaration: {field: 'name', kind: 'other'},
		type_alias_declaration: {field: 'name', kind: 'other'},
		public_field_definition: {field: 'name', kind: 'other'},
		property_signature: {field: 'name', kind: 'other'},
		pair: {field: 'key', kind: 'variable'},
	},
	separator: ' > ',
	isPrintedAs: isPrintedTitle,
};
