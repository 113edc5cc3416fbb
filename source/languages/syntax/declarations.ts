/** Finds the function, class or test that a line lies in. */
import {readSyntaxTree, type SyntaxNode} from '../../system/syntax-trees.js';
import {grammarOfFile} from './grammars.js';

const DECLARATIONS = new Set(
	`function_declaration generator_function_declaration method_definition class_declaration abstract_class_declaration
	interface_declaration enum_declaration function_definition class_definition method_declaration type_declaration
	function_item impl_item struct_item enum_item trait_item mod_item`.split(/\s+/),
);
const FUNCTION_VALUES = new Set(['arrow_function', 'function_expression']);
const NAMERS = new Set(['variable_declarator', 'public_field_definition', 'pair', 'assignment_expression']);

/** A function without a name counts where it is given one, or follows a title, as a test does. */
function declarationAt(node: SyntaxNode): SyntaxNode | undefined {
	if (DECLARATIONS.has(node.type)) return node;
	const parent = FUNCTION_VALUES.has(node.type) ? node.parent : null;
	const hasTitle = parent?.type === 'arguments' && parent.firstNamedChild?.type === 'string';
	return parent && (hasTitle || NAMERS.has(parent.type)) ? parent : undefined;
}

function startAround(root: SyntaxNode, row: number, column: number): number | undefined {
	for (let node = root.descendantForPosition({row, column}); node; node = node.parent) {
		const start = declarationAt(node)?.startPosition.row;
		if (start !== undefined && start < row) return start;
	}
	return undefined;
}

/** For each of `rows`, the row at which the innermost one begins, if that is above it. Rows count from 0. */
export async function enclosingDeclarations(
	path: string,
	lines: readonly string[],
	rows: readonly number[],
): Promise<(number | undefined)[]> {
	const grammar = grammarOfFile(path);
	if (!grammar) return [];
	const columnOf = (row: number) => Math.max(0, (lines[row] ?? '').search(/\S/));
	return readSyntaxTree(grammar, lines.join('\n'), root => rows.map(row => startAround(root, row, columnOf(row))));
}
