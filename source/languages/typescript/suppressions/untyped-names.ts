/** The names that lose their types through an escape. */
import type {SyntaxNode} from '../../../system/syntax-trees.js';
import {nearestNode, spanOfNode, type UntypedName, WHOLE_FILE} from '../../syntax/suppressions/reader.js';

const MEMBER = /^(property_signature|public_field_definition|method_(definition|signature)|pair)$/;
const OWNER = /^((abstract_)?class_declaration|interface_declaration|type_alias_declaration|variable_declarator)$/;
const SCOPE = /^(statement_block|program|export_statement|ambient_declaration)$/;
const BINDINGS = ['identifier', 'shorthand_property_identifier_pattern'];

function reachOf(declaration: SyntaxNode): Pick<UntypedName, 'scope' | 'shared' | 'owner'> {
	if (MEMBER.test(declaration.type)) {
		const owner = nearestNode(declaration, OWNER)?.childForFieldName('name')?.text;
		return {scope: WHOLE_FILE, shared: 'imported', owner};
	}
	if (nearestNode(declaration, /^ambient_declaration$/)) return {scope: WHOLE_FILE, shared: 'global'};
	const scope = nearestNode(declaration, SCOPE);
	return scope?.type === 'statement_block' ? {scope: spanOfNode(scope)} : {scope: WHOLE_FILE, shared: 'imported'};
}

function bindingsOf(declaration: SyntaxNode): SyntaxNode[] {
	const name = declaration.childForFieldName('name') ?? declaration.childForFieldName('pattern');
	if (!name) return [];
	return name.type.endsWith('_pattern') ? name.descendantsOfType(BINDINGS) : [name];
}

/** `mayBeNew` is for an escape so plain that it hides something even in a declaration which comes with it. */
export function namesDeclaredBy(
	declaration: SyntaxNode,
	role: UntypedName['role'],
	mayBeNew: boolean,
): UntypedName[] {
	const reach = reachOf(declaration);
	return bindingsOf(declaration).map(({text, startIndex}) => ({
		...reach,
		name: text,
		role,
		declaredAt: mayBeNew ? undefined : startIndex,
	}));
}

/** The declaration by which a function is called. */
function namedAs(callable: SyntaxNode): SyntaxNode {
	if (callable.childForFieldName('name')?.text === 'constructor') return nearestNode(callable, OWNER) ?? callable;
	const holder = callable.type === 'function_type' ? callable.parent?.parent : callable.parent;
	return callable.childForFieldName('name') ? callable : (holder ?? callable);
}

export function namesOfParameter(bindings: readonly SyntaxNode[], callable: SyntaxNode): UntypedName[] {
	const scope = spanOfNode(callable);
	const declaredAt = bindings[0]?.startIndex;
	const own = bindings.map(({text}): UntypedName => ({name: text, role: 'value', scope, declaredAt}));
	return [...own, ...namesDeclaredBy(namedAs(callable), 'callee', false).map(name => ({...name, declaredAt}))];
}

export const namesOfResult = (callable: SyntaxNode): UntypedName[] =>
	namesDeclaredBy(namedAs(callable), 'value', false);

export function namesOfReturnType(callable: SyntaxNode): UntypedName[] {
	const results = namesOfResult(callable);
	const scope = spanOfNode(callable);
	return [...results, {name: 'return', role: 'value', scope, declaredAt: results[0]?.declaredAt}];
}

/** `isBare` tells `any` itself from a type that has it within. */
export function namesAnnotatedIn(declaration: SyntaxNode, isBare: boolean): UntypedName[] {
	const {type} = declaration;
	if (type.endsWith('_parameter'))
		return namesOfParameter(bindingsOf(declaration), declaration.parent?.parent ?? declaration);
	if (type === 'catch_clause') {
		const name = declaration.childForFieldName('parameter')?.text ?? '';
		return [{name, role: 'value', scope: spanOfNode(declaration)}];
	}
	if (type === 'index_signature') {
		const owner = nearestNode(declaration, OWNER);
		return owner ? namesDeclaredBy(owner, 'type', false) : [];
	}
	if (declaration.childForFieldName('parameters')) return namesOfReturnType(declaration);
	return namesDeclaredBy(declaration, type === 'type_alias_declaration' ? 'type' : 'value', isBare);
}
