/** The comments that Python's checkers obey, and the escapes from its types. */
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {LinedText, type TextSpan} from '../../system/lined-text.js';
import {readSyntaxTree, type SyntaxNode} from '../../system/syntax-trees.js';
import {
	DisabledRegions,
	type FoundSuppression,
	isForRule,
	nodesUpFrom,
	rulesListed,
	type SuppressionKind,
	type SuppressionReader,
	spanOfNode,
	WHOLE_FILE,
} from '../syntax/suppressions/reader.js';
import {pythonEscapesIn} from './escapes.js';

type Hides = SuppressionKind['hides'];

const isFrom = ({source = ''}: LspDiagnostic, tool: RegExp) => tool.test(source);
const hidesFrom =
	(tool: RegExp): Hides =>
	(found, rules) =>
		isFrom(found, tool) && isForRule(rules, rule => rule === found.code);

const hidesFromPyright = hidesFrom(/pyright/i);
const hidesFromTy = hidesFrom(/^ty$/);
/** mypy takes some codes for the narrower ones that were split off them. */
const WIDER_CODES: Record<string, string> = {
	'import-not-found': 'import',
	'import-untyped': 'import',
	'method-assign': 'assignment',
	'typeddict-unknown-key': 'typeddict-item',
};
const hidesFromMypy: Hides = ({source, code}, rules) =>
	source === 'mypy' && isForRule(rules, rule => rule === code || rule === WIDER_CODES[`${code}`]);

/** pyright does not read the codes, and ty takes only those that start with its name. */
const TYPE_IGNORE: SuppressionKind = {
	label: '# type: ignore',
	hides: (found, rules) =>
		hidesFromMypy(found, rules) ||
		hidesFromPyright(found, []) ||
		(found.source === 'ty' && isForRule(rules, rule => rule === `ty:${found.code}`)),
};
const PYRIGHT_IGNORE = {label: '# pyright: ignore', hides: hidesFromPyright};
const TY_IGNORE = {label: '# ty: ignore', hides: hidesFromTy};
const NOQA = {label: '# noqa', hides: hidesFrom(/^(ruff|flake8)$/i)};
const hidesFromRuff = hidesFrom(/^ruff$/i);
const RUFF_DISABLE = {label: '# ruff: disable', hides: hidesFromRuff};
const RUFF_IGNORE = {label: '# ruff: ignore', hides: hidesFromRuff};

const NOQA_CODES = /#\s*(?:(ruff|flake8)\s*:\s*)?noqa\b(?:\s*:\s*((?:[A-Z]+\d+[\s,]*)+))?/i;
const IGNORE = /#\s*(type|pyright|ty):\s*ignore(?![\w-])\s*(?:\[([^\]#]*)\])?/g;
const BLOCK = /^(module|block)$|_(definition|clause)$|^(if|for|while|with|try|match)_statement$/;

/** Its line, with the whole of an expression that ends there or an import that starts there. */
function coveredBy(comment: SyntaxNode, lined: LinedText): TextSpan {
	const covers = lined.spanOf(lined.lineAt(comment.startIndex));
	const code = lined.text.slice(covers.start, comment.startIndex).trimEnd();
	if (!code) return covers;
	const end = covers.start + code.length;
	for (const node of nodesUpFrom(comment.tree.rootNode.descendantForIndex(end - 1, end))) {
		if (node.type === 'import_from_statement' && node.startIndex >= covers.start) covers.end = node.endIndex;
		if (BLOCK.test(node.type)) break;
		if (node.endIndex <= covers.end) covers.start = Math.min(covers.start, node.startIndex);
	}
	return covers;
}

/** The next statement, up to its body. */
function nextStatement(comment: SyntaxNode, lined: LinedText): TextSpan {
	const line = lined.nextLine(lined.lineAt(comment.startIndex), /^\s*(#|$)/);
	const covers = lined.spanOf(line);
	const start = covers.start + lined.indentOf(line);
	for (const node of nodesUpFrom(comment.tree.rootNode.descendantForIndex(start, start + 1))) {
		if (node.startIndex !== start || /^(module|block)$/.test(node.type)) break;
		const body = node.childForFieldName('body') ?? node.childForFieldName('consequence');
		covers.end = Math.max(covers.end, body?.startIndex ?? node.endIndex);
	}
	return covers;
}

function fromRuffAction(
	comment: SyntaxNode,
	lined: LinedText,
	regions: DisabledRegions,
): FoundSuppression | undefined {
	const [, action, list] = /#\s*ruff:\s*(disable|enable|ignore|file-ignore)\[([^\]#]+)\]/.exec(comment.text) ?? [];
	if (!action) return undefined;
	const span = spanOfNode(comment);
	const rules = rulesListed(list);
	if (action === 'disable') return regions.open(RUFF_DISABLE, span, rules);
	if (action === 'enable') return void regions.close(RUFF_DISABLE, span.start, rules);
	if (action === 'file-ignore') return {...RUFF_IGNORE, span, rules, covers: WHOLE_FILE};
	const covers = lined.startsLine(span.start) ? nextStatement(comment, lined) : coveredBy(comment, lined);
	return {...RUFF_IGNORE, span, rules, covers};
}

/** A comment that sets a checker's options for the file. */
function fromOptions(words: string): Omit<FoundSuppression, 'span' | 'covers'> | undefined {
	const [, tool, options = ''] = /^#\s*(pyright|mypy):\s*(?!\s|ignore(?![\w-]))(.*)/.exec(words) ?? [];
	if (tool === 'pyright') {
		const turnedDown = options.matchAll(/\b(report\w+)\s*=\s*(?:false|none|information|warning)/g);
		const rules = Array.from(turnedDown, ([, rule = '']) => rule);
		const isForAll = /\b(basic|standard)\b|\b(strict|analyze)\w+\s*=\s*false/.test(options);
		if (!isForAll && rules.length === 0) return undefined;
		return {label: '# pyright:', hides: hidesFromPyright, rules: isForAll ? [] : rules};
	}
	if (tool !== 'mypy') return undefined;
	const [, quoted, bare] = /disable[-_]error[-_]code\s*=\s*(?:"([^"]*)"|([\w-]+))/.exec(options) ?? [];
	const isForAll =
		/(^|[\s,])(ignore|allow|no)[-_][\w-]+\s*(,|$|=\s*true)|\b(disallow|warn|check|strict)[\w-]*\s*=\s*false/i.test(
			options,
		);
	const rules = rulesListed(quoted ?? bare);
	if (!isForAll && rules.length === 0) return undefined;
	return {label: '# mypy:', hides: hidesFromMypy, rules: isForAll ? [] : rules};
}

function commentsIn(root: SyntaxNode, lined: LinedText): FoundSuppression[] {
	const codeStart = root.namedChildren.find(({type}) => type !== 'comment')?.startIndex ?? lined.text.length;
	const regions = new DisabledRegions();
	const found: FoundSuppression[] = [];
	for (const comment of root.descendantsOfType('comment')) {
		const words = comment.text;
		const span = spanOfNode(comment);
		const ownLine = () => coveredBy(comment, lined);
		for (const [, tool, list] of words.matchAll(IGNORE)) {
			const kind = {type: TYPE_IGNORE, pyright: PYRIGHT_IGNORE}[tool ?? ''] ?? TY_IGNORE;
			const isForFile = span.start < codeStart && kind !== PYRIGHT_IGNORE;
			found.push({...kind, span, rules: rulesListed(list), covers: isForFile ? WHOLE_FILE : ownLine()});
		}
		const [isNoqa, fileTool, codes] = NOQA_CODES.exec(words) ?? [];
		const noqa = {...NOQA, span, rules: rulesListed(codes)};
		if (fileTool) found.push({...noqa, label: '# ruff: noqa', covers: WHOLE_FILE});
		else if (isNoqa) found.push({...noqa, covers: ownLine()});

		const action = fromRuffAction(comment, lined, regions);
		if (action) found.push(action);
		const options = fromOptions(words);
		if (options) found.push({...options, span, covers: WHOLE_FILE});
	}
	return found;
}

export const pythonSuppressions: SuppressionReader = {
	extensions: ['.py', '.pyi'],
	hint: /#\s*(type|pyright|mypy|ty|ruff)\s*:|noqa|no_type_check|\bAny\b/i,
	removalHint: /ruff:\s*enable/,
	read: (_path, text) =>
		readSyntaxTree('python', text, root => [...commentsIn(root, new LinedText(text)), ...pythonEscapesIn(root)]),
};
