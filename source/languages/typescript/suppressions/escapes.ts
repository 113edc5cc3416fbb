/** The ways to take code out of TypeScript's type checks. */
import type {SyntaxNode} from '../../../system/syntax-trees.js';
import {
	type FoundSuppression,
	nearestNode,
	nodeBeyond,
	type SuppressionKind,
	spanOfNode,
	surroundingsOf,
	type UntypedName,
	WHOLE_FILE,
} from '../../syntax/suppressions/reader.js';
import {isAboutNull, isAboutTypes, isMismatch, isUnassigned, isUnresolved} from './kinds.js';
import {
	namesAnnotatedIn,
	namesDeclaredBy,
	namesOfParameter,
	namesOfResult,
	namesOfReturnType,
} from './untyped-names.js';

const SURROUNDINGS = {
	statement: /_(statement|declaration)$|^public_field_definition$/,
	part: /^(pair|jsx_attribute|variable_declarator|template_substitution)$/,
	list: /^(arguments|array|jsx_element)$/,
};
const CALLABLE = /^(function_(declaration|expression)|arrow_function|method_definition)$/;
/** What an expression's type passes through. */
const TRANSPARENT = /^((parenthesized|await|member|subscript|call)_expression)$/;
/** What a type is part of. Within a constraint or a conditional type, `any` is the usual way to say "whatever". */
const TYPE_HOLDER =
	/^(type_annotation|type_alias_declaration|type_parameter|conditional_type)$|_expression$|^type_assertion$/;

function namesGiven(expression: SyntaxNode): UntypedName[] {
	const holder = nodeBeyond(expression, TRANSPARENT);
	if (!holder || holder.childForFieldName('type')) return [];
	if (/^(variable_declarator|public_field_definition)$/.test(holder.type))
		return namesDeclaredBy(holder, 'value', true);
	const callable = /^(return_statement|arrow_function)$/.test(holder.type) && nearestNode(holder, CALLABLE);
	return callable && !callable.childForFieldName('return_type') ? namesOfResult(callable) : [];
}

function inExpression(kind: SuppressionKind, words: SyntaxNode, expression: SyntaxNode): FoundSuppression {
	const around = surroundingsOf(expression, SURROUNDINGS);
	return {...kind, ...around, span: spanOfNode(words), rules: [], names: namesGiven(expression)};
}

function inAnnotation(keyword: SyntaxNode, declaration: SyntaxNode, isBare: boolean): FoundSuppression {
	const isAmbient = isBare && declaration.type === 'variable_declarator' && !declaration.childForFieldName('value');
	const declares = isAmbient && nearestNode(declaration, /^ambient_declaration$/);
	const hasBlock = declaration.childForFieldName('body')?.type === 'statement_block';
	return {
		label: ': any',
		hides: found => (isBare ? isAboutTypes(found) : isMismatch(found)) || (!!declares && isUnresolved(found)),
		span: spanOfNode(keyword),
		covers: spanOfNode(declaration, hasBlock ? keyword : declaration),
		rules: [],
		names: namesAnnotatedIn(declaration, isBare),
	};
}

function isCastAgain(cast: SyntaxNode): boolean {
	const outer = nodeBeyond(cast, /^parenthesized_expression$/);
	return outer?.type === 'as_expression' || outer?.type === 'type_assertion';
}

function fromKeyword(keyword: SyntaxNode): FoundSuppression | undefined {
	const {text} = keyword;
	if (text !== 'any' && text !== 'never' && text !== 'unknown') return undefined;
	const holder = nearestNode(keyword, TYPE_HOLDER);
	if (!holder || /^(type_parameter|conditional_type)$/.test(holder.type)) return undefined;
	const parent = keyword.parent;
	const isCast = holder.type === 'as_expression' || holder.type === 'type_assertion';
	const isBare = !!(holder.type === 'type_assertion' ? parent?.parent : parent)?.equals(holder);
	if (text !== 'any') {
		if (!isCast || !isBare || (text === 'unknown' && !isCastAgain(holder))) return undefined;
		return inExpression(
			{label: text === 'never' ? 'as never' : 'as unknown as', hides: isAboutTypes},
			keyword,
			holder,
		);
	}
	if (holder.type === 'type_alias_declaration') return inAnnotation(keyword, holder, isBare);
	if (holder.type !== 'type_annotation') {
		const label = holder.type === 'as_expression' ? 'as any' : '<any>';
		return inExpression({label, hides: isAboutTypes}, keyword, holder);
	}
	const isInConstraint = nearestNode(holder, /^(type_parameter|conditional_type|statement_block)$/)?.type.includes(
		'type',
	);
	// `any | undefined` is `any`.
	const isAny = isBare || (parent?.type === 'union_type' && !!parent.parent?.equals(holder));
	return holder.parent && !isInConstraint ? inAnnotation(keyword, holder.parent, isAny) : undefined;
}

function fromExclamationMark(mark: SyntaxNode): FoundSuppression | undefined {
	const holder = mark.parent;
	if (holder?.type === 'non_null_expression')
		return inExpression({label: 'non-null !', hides: isAboutNull}, mark, holder);
	if (holder?.type !== 'variable_declarator' && holder?.type !== 'public_field_definition') return undefined;
	const names = namesDeclaredBy(holder, 'value', false);
	return {
		label: 'definite !',
		hides: isUnassigned,
		span: spanOfNode(mark),
		covers: spanOfNode(holder),
		rules: [],
		names,
	};
}

/** A module that is declared with no body exports everything, as `any`. */
function fromModule(module: SyntaxNode): FoundSuppression | undefined {
	const name = module.childForFieldName('name');
	// A pattern such as `*.css` is how assets are declared.
	if (name?.type !== 'string' || module.childForFieldName('body') || name.text.includes('*')) return undefined;
	const quoted = `'${name.text.slice(1, -1)}'`;
	return {
		label: 'declare module',
		hides: found => isUnresolved(found) && found.message.includes(quoted),
		span: spanOfNode(module),
		covers: spanOfNode(module),
		rules: [],
		names: [{name: quoted.match(/\w+/)?.[0] ?? '', role: 'type', scope: WHOLE_FILE, shared: 'global'}],
	};
}

function fromJsDoc(comment: SyntaxNode): FoundSuppression[] {
	const {text, startIndex} = comment;
	const tags = text.startsWith('/**')
		? [...text.matchAll(/@(type|param|returns?)\s*\{(?:any|\*|\?)\}[ [\t]*([\w$]*)/g)]
		: [];
	const next = tags.length > 0 && comment.nextNamedSibling;
	if (!next) return [];
	const kind = {label: 'JSDoc any', hides: isAboutTypes};
	const [declared = next] = next.descendantsOfType([
		'variable_declarator',
		'function_declaration',
		'method_definition',
	]);
	const callable = declared.childForFieldName('value') ?? declared;
	return tags.map(({0: whole, 1: tag, 2: name, index}) => {
		const span = {start: startIndex + index, end: startIndex + index + whole.length};
		const shared = {...kind, span, rules: []};
		if (tag === 'type' && next.type === 'parenthesized_expression')
			return {...inExpression(kind, comment, next), span};
		if (tag === 'type')
			return {...shared, covers: spanOfNode(declared), names: namesDeclaredBy(declared, 'value', true)};
		if (tag !== 'param') return {...shared, covers: span, names: namesOfReturnType(callable)};
		const parameters = callable.childForFieldName('parameters') ?? callable.childForFieldName('parameter');
		const named = parameters?.descendantsOfType('identifier').filter(each => each.text === name) ?? [];
		return {...shared, covers: named[0] ? spanOfNode(named[0]) : span, names: namesOfParameter(named, callable)};
	});
}

export function escapesIn(root: SyntaxNode, readsJsDoc: boolean): FoundSuppression[] {
	return root.descendantsOfType(['predefined_type', '!', 'module', 'comment']).flatMap(node => {
		if (node.type === 'comment') return readsJsDoc ? fromJsDoc(node) : [];
		if (node.type === 'module') return fromModule(node) ?? [];
		return (node.type === '!' ? fromExclamationMark(node) : fromKeyword(node)) ?? [];
	});
}
