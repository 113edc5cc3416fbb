/** The suppressions of Go. The compiler and vet obey no comment but a build constraint. */
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {LinedText, type TextSpan} from '../../system/lined-text.js';
import {readSyntaxTree, type SyntaxNode} from '../../system/syntax-trees.js';
import {
	type FoundSuppression,
	isForRule,
	rulesListed,
	type SuppressionKind,
	type SuppressionReader,
	spanOfNode,
	surroundingsOf,
	WHOLE_FILE,
} from '../syntax/suppressions/reader.js';
import {takesFileOut} from './build-constraints.js';

const SURROUNDINGS = {
	statement: /_(statement|declaration)$/,
	part: /^keyed_element$/,
	list: /^(argument_list|literal_value)$/,
};

/** gopls gives the findings of its own analysers the code `default`. */
const isFromToolchain = ({source = '', code}: LspDiagnostic) =>
	/^(compiler|syntax|go vet|go list)$/.test(source) || code === 'default';

const NOLINT: SuppressionKind = {
	label: '//nolint',
	hides: (found, rules) => !isFromToolchain(found) && isForRule(rules, rule => rule === found.source),
};
const LINT_IGNORE: SuppressionKind = {
	label: '//lint:ignore',
	hides: (found, rules) =>
		!isFromToolchain(found) &&
		rules.some(rule => `${found.code} ${found.source} ${found.message}`.includes(rule.replace('*', ''))),
};

/** A constraint is the usual cure for a second `main`, and for a file that uses what lies behind a tag. */
function hiddenByConstraint(constraint: string): SuppressionKind['hides'] {
	const cured = /\bignore\b/.test(constraint) ? /^(DuplicateDecl|MismatchedPkgName)$/ : /^(Duplicate|Undeclared)/;
	return ({code}) => !cured.test(`${code}`);
}

/** Its own line after code, and otherwise what comes next. */
function coveredBy(comment: SyntaxNode, lined: LinedText): TextSpan {
	const line = lined.lineAt(comment.startIndex);
	if (!lined.startsLine(comment.startIndex)) return lined.spanOf(line);
	const next = lined.nextLine(line, /^\s*\/\//);
	const start = lined.startOf(next) + lined.indentOf(next);
	let node = comment.tree.rootNode.descendantForIndex(start, start + 1);
	while (node?.parent?.startIndex === start && !/^(statement_list|source_file)$/.test(node.parent.type))
		node = node.parent;
	if (node?.type === 'package_clause') return WHOLE_FILE;
	return {start, end: Math.max(node?.endIndex ?? 0, lined.startOf(next + 1))};
}

function fromComment(comment: SyntaxNode, lined: LinedText, codeStart: number): FoundSuppression | undefined {
	const {text} = comment;
	const span = spanOfNode(comment);
	if (span.start < codeStart && takesFileOut(text))
		return {label: '//go:build', hides: hiddenByConstraint(text), span, rules: [], covers: WHOLE_FILE};
	const [isNolint, linters] = /^\/\/\s*nolint(?::([\w, -]+)|\s|$)/.exec(text) ?? [];
	if (isNolint) {
		const rules = rulesListed(linters);
		return {...NOLINT, span, rules: rules.includes('all') ? [] : rules, covers: coveredBy(comment, lined)};
	}
	const [, forFile, checks] = /^\/\/lint:(file-)?ignore (\S+)/.exec(text) ?? [];
	if (!checks) return undefined;
	return {
		...LINT_IGNORE,
		span,
		rules: rulesListed(checks),
		covers: forFile ? WHOLE_FILE : coveredBy(comment, lined),
	};
}

function fromAssertion(assertion: SyntaxNode): FoundSuppression | undefined {
	const operand = assertion.childForFieldName('operand');
	const conversion = operand?.childForFieldName('function') ?? operand?.childForFieldName('type');
	if (operand?.type === 'type_assertion_expression' || !/^(any|interface\s*\{\s*\})$/.test(conversion?.text ?? ''))
		return undefined;
	// With a second result, the assertion is checked.
	if (
		assertion.parent?.parent?.childForFieldName('left')?.namedChildCount === 2 &&
		assertion.parent.namedChildCount === 1
	)
		return undefined;
	return {
		label: 'any(x).(T)',
		hides: ({source, code}) => source === 'compiler' && !/^(Unused|Undeclared)/.test(`${code}`),
		...surroundingsOf(assertion, SURROUNDINGS),
		span: spanOfNode(assertion),
		rules: [],
	};
}

export const goSuppressions: SuppressionReader = {
	extensions: ['.go'],
	hint: /nolint|lint:|go:build|\+build|\bany\(|interface\s*\{\s*\}\(/,
	read: (_path, text) =>
		readSyntaxTree('go', text, root => {
			const lined = new LinedText(text);
			const codeStart = root.namedChildren.find(({type}) => type !== 'comment')?.startIndex ?? text.length;
			return [
				...root.descendantsOfType('comment').flatMap(node => fromComment(node, lined, codeStart) ?? []),
				...root.descendantsOfType('type_assertion_expression').flatMap(node => fromAssertion(node) ?? []),
			];
		}),
};
