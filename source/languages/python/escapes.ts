/** The ways to take Python code out of the type checks. */
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {SyntaxNode} from '../../system/syntax-trees.js';
import {
	type FoundSuppression,
	nearestNode,
	nodeBeyond,
	spanOfNode,
	surroundingsOf,
	type UntypedName,
	WHOLE_FILE,
} from '../syntax/suppressions/reader.js';

const SURROUNDINGS = {
	statement: /_statement$|^elif_clause$/,
	part: /^(pair|keyword_argument)$/,
	list: /^(argument_list|list)$/,
};
const TYPE_HOLDER = /^(typed_(default_)?parameter|assignment|function_definition|argument_list|block)$/;
/** The codes, in mypy, pyright and ty, of what no type changes. */
const BEYOND_TYPES = /import|syntax|unused|undefined|name-defined|unresolved-reference|unbound/i;
const MISSING_ANNOTATION = /untyped|type-arg|var-annotated|report(Missing|Unknown)/;

const isFromTypeChecker = ({source = ''}: LspDiagnostic): boolean => /^(mypy|ty)$|pyright/i.test(source);

const isTypeError = (found: LspDiagnostic) =>
	isFromTypeChecker(found) && found.code !== undefined && !BEYOND_TYPES.test(`${found.code}`);

/** To a missing annotation, a type such as `dict[str, Any]` is a fair answer. */
const isWrongType = (found: LspDiagnostic) => isTypeError(found) && !MISSING_ANNOTATION.test(`${found.code}`);

const lastNameOf = (node: SyntaxNode | null | undefined) => node?.childForFieldName('attribute') ?? node;

function nameDeclared(target: SyntaxNode | null, role: UntypedName['role'], mayBeNew: boolean): UntypedName[] {
	const name = lastNameOf(target);
	if (!target || name?.type !== 'identifier') return [];
	const declared = {name: name.text, role, declaredAt: mayBeNew ? undefined : name.startIndex};
	const holder = nearestNode(target.parent?.parent ?? null, /^(function|class)_definition$/);
	if (holder?.type === 'function_definition' && target.type !== 'attribute')
		return [{...declared, scope: spanOfNode(holder)}];
	const owner = nearestNode(target, /^class_definition$/)?.childForFieldName('name')?.text;
	return [{...declared, scope: WHOLE_FILE, shared: 'imported', owner}];
}

function namesOfPythonParameter(parameter: SyntaxNode, callable: SyntaxNode): UntypedName[] {
	const own = callable.childForFieldName('name');
	const ofClass =
		own?.text === '__init__' && nearestNode(callable, /^class_definition$/)?.childForFieldName('name');
	const declaredAt = parameter.startIndex;
	return [
		{name: parameter.firstChild?.text ?? '', role: 'value', scope: spanOfNode(callable), declaredAt},
		...nameDeclared(ofClass || own, 'callee', false).map(name => ({...name, declaredAt})),
	];
}

function fromCast(type: SyntaxNode, list: SyntaxNode): FoundSuppression | undefined {
	const call = list.parent;
	const isCast = lastNameOf(call?.childForFieldName('function'))?.text === 'cast';
	if (!call || !isCast || !list.firstNamedChild?.equals(type)) return undefined;
	const holder = nodeBeyond(call, /^(call|attribute|subscript|await)$/);
	const givesType = holder?.type === 'assignment' && !holder.childForFieldName('type');
	return {
		label: 'cast(Any)',
		hides: isTypeError,
		...surroundingsOf(call, SURROUNDINGS),
		span: spanOfNode(call, type),
		rules: [],
		names: givesType ? nameDeclared(holder.childForFieldName('left'), 'value', true) : [],
	};
}

/** `type` is `Any`, `typing.Any` or `"Any"`. */
function fromAny(type: SyntaxNode): FoundSuppression | undefined {
	const holder = nearestNode(type, TYPE_HOLDER);
	if (holder?.type === 'argument_list') return fromCast(type, holder);
	const annotation = holder?.childForFieldName('type') ?? holder?.childForFieldName('return_type');
	const isAnnotation =
		annotation && annotation.startIndex <= type.startIndex && type.endIndex <= annotation.endIndex;
	// `*args: Any` is how a signature is passed on.
	if (!holder || !isAnnotation || holder.firstChild?.type.endsWith('splat_pattern')) return undefined;
	const isBare = annotation.text === type.text;
	const shared = {label: ': Any', hides: isBare ? isTypeError : isWrongType, span: spanOfNode(type), rules: []};
	if (holder.type === 'assignment') {
		const names = nameDeclared(holder.childForFieldName('left'), 'value', isBare);
		return {...shared, covers: spanOfNode(holder), names};
	}
	const callable = nearestNode(holder, /^function_definition$/) ?? holder;
	// A missing annotation is reported at the head of the function.
	const statement = {start: callable.startIndex, end: annotation.endIndex};
	if (holder.type !== 'function_definition')
		return {...shared, covers: spanOfNode(holder), statement, names: namesOfPythonParameter(holder, callable)};
	const results = nameDeclared(holder.childForFieldName('name'), 'value', false);
	const scope = spanOfNode(holder);
	const returns: UntypedName = {name: 'return', role: 'value', scope, declaredAt: results[0]?.declaredAt};
	return {...shared, covers: spanOfNode(annotation), statement, names: [...results, returns]};
}

function fromDecorator(name: SyntaxNode): FoundSuppression | undefined {
	const decorated = name.parent?.type === 'decorator' && name.parent.parent;
	if (!decorated) return undefined;
	const names = nameDeclared(decorated.lastNamedChild?.childForFieldName('name') ?? null, 'value', false);
	const covers = spanOfNode(decorated);
	return {label: '@no_type_check', hides: isFromTypeChecker, span: spanOfNode(name), covers, rules: [], names};
}

export function pythonEscapesIn(root: SyntaxNode): FoundSuppression[] {
	return root.descendantsOfType(['identifier', 'string_content']).flatMap(node => {
		const {text} = node;
		const isAny = /^(\w+\.)?Any$/.test(text);
		if (!isAny && text !== 'no_type_check') return [];
		const whole = node.parent && /^(attribute|string)$/.test(node.parent.type) ? node.parent : node;
		return (isAny ? fromAny(whole) : fromDecorator(whole)) ?? [];
	});
}
