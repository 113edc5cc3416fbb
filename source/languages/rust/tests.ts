/** Finds Rust's test functions: in modules, and in the macros that make tests. */
import {isTestPath} from '../../model/test-paths.js';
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

/** Such as `test`, `tokio::test`, `rstest` and `test_case`. */
const TEST_ATTRIBUTE = /^(\w+::)*(test|rstest|test_case|test_matrix|quickcheck|proptest|\w+_test)(\(|$)/;
const CASE_ATTRIBUTE = /^(\w+::)*(case|test_case|test_matrix)\b/;
const FOR_TESTS = /^cfg\((all\((.*,)?)?test[,)]/;
/** Conditions that never hold in a run of the tests. */
const NEVER = /^cfg\((all\(test,)?(any\(\)|not\(test\)|not\(all\(\)\)|false|never|ignore|disabled)\)+$/i;

interface Attribute {
	node: SyntaxNode;
	/** Without its brackets and spaces. */
	text: string;
}

interface Module {
	items: SyntaxNode[];
	titles: string[];
	skips: Skip[];
}

const attributeOf = (node: SyntaxNode): Attribute => ({
	node,
	text: node.text.replace(/\s/g, '').replace(/^#?!?\[|\]$/g, ''),
});

function skipsBy({node, text}: Attribute): Skip[] {
	if (/^ignore\b/.test(text)) return [skipAt(node)];
	// It still runs, and is the usual way to test a panic.
	if (/^should_panic\b/.test(text)) return [{...skipAt(node, EXPECTED_TO_FAIL), isConditional: true}];
	if (/^cfg_attr\(.*,ignore\b/.test(text)) return [skipAt(node, SKIPPED, true)];
	if (!text.startsWith('cfg(') || text === 'cfg(test)' || node.hasError) return [];
	return [{...skipAt(node, 'left out by a "cfg"'), isConditional: !NEVER.test(text)}];
}

function testOf(
	module: Module,
	name: string,
	node: SyntaxNode,
	body: SyntaxNode,
	attributes: Attribute[],
): FoundTest {
	const statements = codeChildren(body);
	const cases = attributes.filter(({text}) => CASE_ATTRIBUTE.test(text)).map(attribute => attribute.node);
	return {
		titles: [...module.titles, name],
		node,
		parts: [...cases, ...codeChildren(node.childForFieldName('parameters')), body],
		skips: [...module.skips, ...attributes.flatMap(skipsBy), ...earlyReturns(statements)],
		isEmpty: statements.every(({text}) => text === 'Ok(())'),
	};
}

/** A macro's input is only tokens, in which a function is `fn`, a name, and then a block. */
function testsInMacro(module: Module, macro: SyntaxNode): FoundTest[] {
	const makesTests = macro.childForFieldName('macro')?.text.includes('test');
	const tokens = macro.namedChildren.find(({type}) => type === 'token_tree')?.children ?? [];
	const tests: FoundTest[] = [];
	let attributes: Attribute[] = [];
	let name: string | undefined;
	for (const [index, token] of tokens.entries()) {
		const previous = tokens[index - 1]?.type;
		if (previous === '#') attributes.push(attributeOf(token));
		if (previous === 'fn') name = token.text;
		if (!name || token.firstChild?.type !== '{') continue;
		const isTest = makesTests || attributes.some(({text}) => TEST_ATTRIBUTE.test(text));
		if (isTest) tests.push(testOf(module, name, token, token, attributes));
		attributes = [];
		name = undefined;
	}
	return tests;
}

function find(root: SyntaxNode) {
	const tests: FoundTest[] = [];
	const testCode: SyntaxNode[] = [];
	const modules: Module[] = [{items: codeChildren(root), titles: [], skips: []}];
	for (const module of modules) {
		let attributes: Attribute[] = [];
		for (const item of module.items) {
			if (item.type === 'attribute_item') {
				attributes.push(attributeOf(item));
				continue;
			}
			const name = item.childForFieldName('name')?.text ?? '';
			const body = item.childForFieldName('body');
			const isTest = item.type === 'function_item' && attributes.some(({text}) => TEST_ATTRIBUTE.test(text));
			const macro = item.type === 'expression_statement' ? item.firstNamedChild : item;
			if (isTest || attributes.some(({text}) => FOR_TESTS.test(text)))
				testCode.push(...attributes.map(({node}) => node), item);
			if (isTest && body) tests.push(testOf(module, name, item, body, attributes));
			else if (item.type === 'inner_attribute_item') module.skips.push(...skipsBy(attributeOf(item)));
			else if (item.type === 'ERROR') modules.push({...module, items: codeChildren(item)});
			else if (macro?.type === 'macro_invocation') tests.push(...testsInMacro(module, macro));
			else if (item.type === 'mod_item') {
				const skips = [...module.skips, ...attributes.flatMap(skipsBy)];
				modules.push({items: codeChildren(body), titles: [...module.titles, name], skips});
			}
			attributes = [];
		}
	}
	return {tests: tests.sort((a, b) => a.node.startIndex - b.node.startIndex), testCode};
}

export const rustTests: TestReader = {
	grammars: {'.rs': 'rust'},
	mayHoldTests: (path, text) => isTestPath(path) || /#\s*\[[^\]\n]{0,80}(test|quickcheck)/.test(text),
	isCollected: () => true,
	find,
	definitions: {
		function_item: {field: 'name', kind: 'function'},
		macro_definition: {field: 'name', kind: 'function'},
		const_item: {field: 'name', kind: 'variable'},
		static_item: {field: 'name', kind: 'variable'},
		struct_item: {field: 'name', kind: 'other'},
		enum_item: {field: 'name', kind: 'other'},
		type_item: {field: 'name', kind: 'other'},
		enum_variant: {field: 'name', kind: 'other'},
		field_declaration: {field: 'name', kind: 'other'},
	},
	separator: '::',
	isPrintedAs(titles, printedName) {
		// nextest puts the binary first, and rstest the case last.
		const printed = printedName.replace(/ - should panic$|::case_\d[\w:]*$/, '').replaceAll(' ', '::');
		return `::${printed}`.endsWith(`::${titles.join('::')}`);
	},
};
