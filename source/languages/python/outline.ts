/**
 * What other modules can learn from a Python file.
 * Invariant: only the body of a function with a written return type is left out, and only if it declares nothing.
 */
import {readSyntaxTree, type SyntaxNode} from '../../system/syntax-trees.js';

/** These declare a name elsewhere, or change what kind of function it is. */
const TELLING = [
	'global_statement',
	'nonlocal_statement',
	'import_statement',
	'import_from_statement',
	'yield',
	// The grammar takes `type(self).x = 1` for one.
	'type_alias_statement',
];
const WITH_TARGET_ON_LEFT = ['assignment', 'augmented_assignment', 'for_statement', 'for_in_clause'];
const TARGET_LISTS = ['as_pattern_target', 'delete_statement'];
const FILLERS = ['comment', 'pass_statement', 'ellipsis', 'string', 'concatenated_string'];
/** A comment that sets options for the whole file, or gives a type. */
const DIRECTIVE = /\b(pyright|mypy|type):(?!\s*ignore)/;

function namesAttribute(target: SyntaxNode | null): boolean {
	if (!target || target.type === 'subscript') return false;
	return target.type === 'attribute' || target.namedChildren.some(namesAttribute);
}

/** Assigning to an attribute declares it, with a type that any line before may have a part in. */
function declares(node: SyntaxNode): boolean {
	if (node.type === 'comment') return DIRECTIVE.test(node.text);
	if (WITH_TARGET_ON_LEFT.includes(node.type)) return namesAttribute(node.childForFieldName('left'));
	return TELLING.includes(node.type) || namesAttribute(node);
}

function isFiller(node: SyntaxNode): boolean {
	const isWrapper = node.type === 'expression_statement' || node.type === 'parenthesized_expression';
	return isWrapper ? node.namedChildren.every(isFiller) : FILLERS.includes(node.type);
}

/** The nodes of a type in this one, apart from those inside a function. */
function outsideFunctions(node: SyntaxNode, type: string): SyntaxNode[] {
	const found: SyntaxNode[] = [];
	let functionEnd = 0;
	for (const each of node.descendantsOfType([type, 'function_definition'])) {
		if (each.startIndex < functionEnd) continue;
		if (each.type === type) found.push(each);
		if (each.type === 'function_definition') functionEnd = each.endIndex;
	}
	return found;
}

/** A method that does nothing, or only raises, can count as abstract. */
function mayBeAbstract(definition: SyntaxNode, body: SyntaxNode): boolean {
	if (body.namedChildren.every(isFiller)) return true;
	const mayBeMethod = definition.startPosition.column > 0;
	const has = (type: string) => outsideFunctions(body, type).length > 0;
	return mayBeMethod && has('raise_statement') && !has('return_statement');
}

function keepsBodyToItself(definition: SyntaxNode): boolean {
	const body = definition.childForFieldName('body');
	if (!body || !definition.childForFieldName('return_type') || mayBeAbstract(definition, body)) return false;
	const suspects = definition.descendantsOfType([...TELLING, ...WITH_TARGET_ON_LEFT, ...TARGET_LISTS, 'comment']);
	return !suspects.some(declares);
}

/** Equal for two versions of a file that are the same to all others. Undefined for one that is not understood. */
export function pythonOutlineOf(source: string): Promise<string | undefined> {
	const text = source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
	return readSyntaxTree('python', text, root => {
		if (root.hasError) return undefined;
		let outline = '';
		let from = 0;
		for (const definition of outsideFunctions(root, 'function_definition').filter(keepsBodyToItself)) {
			// The grammar puts a comment on a body's first line before that body.
			const colon = definition.children.find(({type}) => type === ':');
			outline += `${text.slice(from, colon?.endIndex)}\0`;
			from = definition.endIndex;
		}
		return outline + text.slice(from);
	});
}
