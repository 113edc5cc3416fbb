/** What a language has to say for its tests to be compared, and the parts that the languages share. */
import type {Grammar, SyntaxNode} from '../../../system/syntax-trees.js';

/** Something that keeps a test from running, or from failing. */
export interface Skip {
	/** Words to follow the test's name. */
	how: string;
	line: number;
	/** Then the test may still run. */
	isConditional: boolean;
}

export interface FoundTest {
	/** Those of its suites, then its own. */
	titles: string[];
	node: SyntaxNode;
	/** Its code and its tables of cases, without its title. */
	parts: SyntaxNode[];
	skips: Skip[];
	isEmpty: boolean;
}

export interface TestReader {
	grammars: Readonly<Record<string, Grammar>>;
	/** Cheap, and true if in doubt. */
	mayHoldTests(path: string, text: string): boolean;
	/** Whether a runner finds the file without being told of it. */
	isCollected(path: string): boolean;
	/** In the order of the text. `testCode` is what else only tests use, in a file that has other code too. */
	find(root: SyntaxNode, path: string): {tests: FoundTest[]; testCode?: SyntaxNode[]};
	/** The types of node that define a name, each with the field that holds the name. */
	definitions: Readonly<Record<string, {field: string; kind: 'function' | 'variable' | 'other'}>>;
	/** What goes between titles. */
	separator: string;
	isPrintedAs(titles: readonly string[], printedName: string): boolean;
}

export const SKIPPED = 'skipped';
export const EXPECTED_TO_FAIL = 'expected to fail';

export const lineOfNode = (node: SyntaxNode): number => node.startPosition.row + 1;

export function skipAt(node: SyntaxNode, how = SKIPPED, isConditional = false): Skip {
	return {how: isConditional ? `${how} on a condition` : how, line: lineOfNode(node), isConditional};
}

export const codeChildren = (node: SyntaxNode | null | undefined): SyntaxNode[] =>
	node?.namedChildren.filter(child => !child.type.endsWith('comment')) ?? [];

/** Drops from a stack the scopes that end before the node, and gives the innermost one left. */
export function scopeAround<Scope extends {end: number}>(stack: Scope[], node: SyntaxNode): Scope | undefined {
	while ((stack.at(-1)?.end ?? Infinity) <= node.startIndex) stack.pop();
	return stack.at(-1);
}

const CHECK = /^(assert|debug_assert|expect|should|require|panic|fail|fatal|throw|raise)|^(Error|Errorf)$/i;
const RETURNS = ['return_statement', 'return_expression'];
const IFS = ['if_statement', 'if_expression'];
const BLOCKS = ['block', 'statement_block', 'statement_list'];

const unwrapped = (node: SyntaxNode) => (node.type === 'expression_statement' && node.firstNamedChild) || node;
const isBareReturn = (node: SyntaxNode) =>
	RETURNS.includes(node.type) &&
	codeChildren(node).every(({text}) => ['Ok(())', 'None', 'undefined'].includes(text));

function endOfBranch(statement: SyntaxNode): SyntaxNode | undefined {
	let last = statement.childForFieldName('consequence') ?? undefined;
	while (last && BLOCKS.includes(last.type)) last = codeChildren(last).at(-1);
	return last && unwrapped(last);
}

/** A `return` before the end of a body. One in an `if` counts only ahead of every check, as later ones narrow types. */
export function earlyReturns(statements: readonly SyntaxNode[]): Skip[] {
	const how = 'cut short by a "return"';
	const early = statements.slice(0, -1).map(unwrapped);
	const bare = early.find(isBareReturn);
	if (bare) return [skipAt(bare, how)];
	const guard = early.find(each => IFS.includes(each.type));
	const end = guard && endOfBranch(guard);
	if (!end || !isBareReturn(end)) return [];
	const names = early
		.slice(0, early.indexOf(guard) + 1)
		.flatMap(each => [each, ...each.descendantsOfType(['identifier', 'field_identifier', 'property_identifier'])]);
	return names.some(({text}) => CHECK.test(text)) ? [] : [skipAt(end, how, true)];
}
