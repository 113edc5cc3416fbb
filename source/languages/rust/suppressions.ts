/** The attributes that keep rustc and Clippy from reporting, and the escape from Rust's types. */
import {basename, dirname, join} from 'node:path';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {readSyntaxTree, type SyntaxNode} from '../../system/syntax-trees.js';
import {
	type FoundSuppression,
	type SuppressionReader,
	spanOfNode,
	surroundingsOf,
	WHOLE_FILE,
} from '../syntax/suppressions/reader.js';

const SURROUNDINGS = {
	statement: /_(statement|declaration|item)$/,
	part: /^(field_initializer|match_arm)$/,
	list: /^(arguments|block)$/,
};
const DEEPEST_PREDICATE = 20;

const UNUSED = /^(unused_|dead_code|unreachable_(code|patterns)|path_statements|redundant_semicolons)/;
const STYLE = /^non_(camel_case_types|snake_case|upper_case_globals)$/;
const GROUPS = new Map([
	['unused', UNUSED],
	['nonstandard_style', STYLE],
	['bad_style', STYLE],
]);
const CLIPPY_GROUP = /^clippy::(all|pedantic|nursery|restriction|style|complexity|perf|correctness|suspicious)$/;

const isHardError = ({code}: LspDiagnostic) => code === undefined || /^E\d+$/.test(`${code}`);

function allows(lint: string, {code, source}: LspDiagnostic): boolean {
	if (lint === 'warnings' || lint === code || lint === `${source}::${code}`) return true;
	if (source === 'clippy') return CLIPPY_GROUP.test(lint);
	return GROUPS.get(lint)?.test(`${code}`) ?? false;
}

const hidesLint = (found: LspDiagnostic, lints: readonly string[]) =>
	!isHardError(found) && lints.some(lint => allows(lint, found));

/** One of an attribute's arguments, such as `dead_code` or `any(a, b)`. */
interface Meta {
	name: string;
	list?: SyntaxNode;
}

function metasIn(list: SyntaxNode | null | undefined): Meta[] {
	const metas: Meta[] = [{name: ''}];
	for (const token of list?.children.slice(1, -1) ?? []) {
		const last = metas.at(-1) as Meta;
		if (token.type === ',') metas.push({name: ''});
		else if (token.type === 'token_tree') last.list = token;
		else if (!token.type.endsWith('comment')) last.name += token.text;
	}
	return metas.filter(({name}) => name);
}

/** Undefined where it depends on the build. */
function truthOf({name, list}: Meta, depth = 0): boolean | undefined {
	if (/^(false|never|ignore|disabled?)$/i.test(name)) return false;
	if (name === 'true') return true;
	if (!list || depth > DEEPEST_PREDICATE) return undefined;
	const operands = metasIn(list);
	const values = operands.map(operand => truthOf(operand, depth + 1));
	if (name === 'not') return values[0] === undefined ? undefined : !values[0];
	const decisive = name === 'any';
	const plain = new Set(operands.filter(operand => !operand.list).map(operand => operand.name));
	const hasOpposites = operands.some(each => each.name === 'not' && plain.has(metasIn(each.list)[0]?.name ?? ''));
	if (hasOpposites || values.includes(decisive)) return decisive;
	return values.includes(undefined) ? undefined : !decisive;
}

/** Where the files of a file's own modules lie. */
const modulesFolder = (path: string) =>
	/^(lib|main|mod)\.rs$/.test(basename(path)) ? dirname(path) : path.slice(0, -'.rs'.length);

function reachOf(item: SyntaxNode, path: string): Pick<FoundSuppression, 'covers' | 'modules'> {
	if (item.type === 'inner_attribute_item') {
		const holder = item.parent?.parent;
		return holder ? {covers: spanOfNode(holder)} : {covers: WHOLE_FILE, modules: [modulesFolder(path)]};
	}
	let target = item.nextNamedSibling;
	while (target && /^attribute_item$|comment$/.test(target.type)) target = target.nextNamedSibling;
	// On an arm or a field's value, an attribute is a child of what it is for.
	if (!target || /^(match_arm|(shorthand_)?field_initializer)$/.test(item.parent?.type ?? ''))
		return {covers: spanOfNode(item.parent ?? item)};
	const name = target.type === 'mod_item' && target.childForFieldName('name')?.text;
	return {covers: spanOfNode(target), modules: name ? [join(modulesFolder(path), name)] : []};
}

function fromAttribute(attribute: SyntaxNode, path: string): FoundSuppression[] {
	const item = attribute.parent;
	const own = {name: attribute.firstChild?.text ?? '', list: attribute.childForFieldName('arguments') ?? undefined};
	if (!item || !/^(allow|expect|cfg|cfg_attr)$/.test(own.name)) return [];
	const opening = item.type === 'inner_attribute_item' ? '#![' : '#[';
	return (own.name === 'cfg_attr' ? metasIn(own.list).slice(1) : [own]).flatMap(({name, list}) => {
		const operands = metasIn(list);
		const found = (hides: FoundSuppression['hides'], rules: string[]) => [
			{label: `${opening}${name}]`, hides, rules, span: spanOfNode(item), ...reachOf(item, path)},
		];
		if (name === 'cfg') return operands[0] && truthOf(operands[0]) === false ? found(() => true, []) : [];
		const lints = operands.map(each => each.name).filter(lint => !lint.includes('='));
		return /^(allow|expect)$/.test(name) && lints.length > 0 ? found(hidesLint, lints) : [];
	});
}

function fromCall(call: SyntaxNode): FoundSuppression[] {
	const callee = call.childForFieldName('function');
	const path = callee?.type === 'generic_function' ? callee.childForFieldName('function') : callee;
	const name = path?.type === 'scoped_identifier' ? path.childForFieldName('name') : path;
	if (!callee || name?.type !== 'identifier' || !/^transmute(_copy)?$/.test(name.text)) return [];
	// The `unsafe` block that it needs is part of it.
	const block = call.parent?.namedChildCount === 1 && call.parent.parent;
	const whole = block && block.type === 'unsafe_block' ? block : call;
	const around = surroundingsOf(whole.parent?.type === 'expression_statement' ? whole.parent : whole, SURROUNDINGS);
	const hides = (found: LspDiagnostic) => isHardError(found) && !/^E04(12|25|32|33)$/.test(`${found.code}`);
	return [{label: 'transmute', hides, ...around, span: spanOfNode(whole, callee), rules: []}];
}

export const rustSuppressions: SuppressionReader = {
	extensions: ['.rs'],
	hint: /(?<!\.)\b(allow|expect|cfg)\s*\(|transmute/,
	unfinished: /#!?\[(allow|expect|cfg)[^\]]*$/,
	read: (path, text) =>
		readSyntaxTree('rust', text, root => [
			...root.descendantsOfType('attribute').flatMap(node => fromAttribute(node, path)),
			...(text.includes('transmute') ? root.descendantsOfType('call_expression').flatMap(fromCall) : []),
		]),
};
