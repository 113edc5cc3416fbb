/** The comments that TypeScript, its frameworks and its linters obey. */
import type {LinedText, TextSpan} from '../../../system/lined-text.js';
import {DisabledRegions, type FoundSuppression, rulesListed, WHOLE_FILE} from '../../syntax/suppressions/reader.js';
import {
	hidesFromBiome,
	hidesFromBoth,
	hidesFromDenoLint,
	hidesFromEslint,
	hidesFromOxlint,
	hidesFromSvelte,
	isFromCompiler,
} from './kinds.js';

interface ScriptFile {
	lined: LinedText;
	/** Where the comments at its top end. */
	codeStart: number;
	isJavaScript: boolean;
}

interface Comment extends ScriptFile {
	span: TextSpan;
	/** Without its delimiters. */
	words: string;
	lastLine: number;
	regions: DisabledRegions;
}

type Reading = (comment: Comment) => FoundSuppression | undefined;

const BLANK_OR_COMMENT = /^\s*(\/\/|$)/;
const BLANK_OR_ANY_COMMENT = /^\s*(\{?\/[/*]|<!--|$)/;

/** After ` --` comes the reason. */
const rulesBeforeReason = (list = '') => rulesListed(list.split(/\s--/)[0]?.replace(/["']/g, ''));

/** The next line of code, with those that are indented below it. */
function nextBlock({lined, lastLine}: Comment): TextSpan {
	const first = lined.nextLine(lastLine, BLANK_OR_ANY_COMMENT);
	const indent = lined.indentOf(first);
	const within = new RegExp(`^(\\s{${indent + 1}}|\\s*(/?>|$))`);
	return lined.spanOf(first, lined.nextLine(first, within) - 1);
}

const compiler: Reading = ({words, span, lined, lastLine, codeStart}) => {
	// Of a block, only the last line counts.
	const [, label] = /^[\s/*]*(@ts-(?:ignore|expect-error))/.exec(words.slice(words.lastIndexOf('\n') + 1)) ?? [];
	const shared = {span, hides: isFromCompiler, rules: []};
	if (label) return {...shared, label, covers: lined.spanOf(lined.nextLine(lastLine, BLANK_OR_COMMENT))};
	const isNocheck = /^@ts-nocheck\b/.test(words) && lined.text.startsWith('//', span.start);
	return isNocheck && span.start < codeStart ? {...shared, label: '@ts-nocheck', covers: WHOLE_FILE} : undefined;
};

const vue: Reading = comment => {
	const [label] = /^@vue-(ignore|expect-error|skip)\b/.exec(comment.words) ?? [];
	if (!label) return undefined;
	return {label, span: comment.span, hides: isFromCompiler, rules: [], covers: nextBlock(comment)};
};

const svelte: Reading = comment => {
	const [, list] = /^svelte-ignore\s([^(]*)/.exec(comment.words) ?? [];
	if (!list) return undefined;
	const rules = rulesListed(list);
	return {label: 'svelte-ignore', span: comment.span, hides: hidesFromSvelte, rules, covers: nextBlock(comment)};
};

const eslintOrOxlint: Reading = ({words, span, lined, lastLine, regions}) => {
	const [, tool, action, list] =
		/^(eslint|oxlint)-(disable(?:-next-line|-line)?|enable)(\s.*|$)/s.exec(words) ?? [];
	if (!tool) return undefined;
	// ESLint takes only a block comment for a region.
	const isForEslint = tool === 'eslint' && (action?.endsWith('line') || !lined.text.startsWith('//', span.start));
	const kind = {label: `${tool}-disable`, hides: isForEslint ? hidesFromBoth : hidesFromOxlint};
	const rules = rulesBeforeReason(list);
	if (action === 'disable') return regions.open(kind, span, rules);
	if (action === 'enable') return void regions.close(kind, span.start, rules);
	return {...kind, span, rules, covers: lined.spanOf(action === 'disable-line' ? lastLine : lastLine + 1)};
};

const eslintConfig: Reading = ({words, span, lined}) => {
	if (!/^eslint\s/.test(words) || !lined.text.startsWith('/*', span.start)) return undefined;
	const turnedOff = words.matchAll(/(?<![\w@/-])([\w@/-]+)["']?\s*:[\s["']*(?:off|0)\b/g);
	const rules = Array.from(turnedOff, ([, rule = '']) => rule);
	if (rules.length === 0) return undefined;
	return {label: 'eslint rule: off', span, hides: hidesFromEslint, rules, covers: WHOLE_FILE};
};

const biome: Reading = comment => {
	const {words, span, regions} = comment;
	const [, form, list] = /^[ \t*]*biome-ignore(-all|-start|-end)? ([^:\n]+):/m.exec(words) ?? [];
	if (!list) return undefined;
	const kind = {label: 'biome-ignore', hides: hidesFromBiome};
	const rules = rulesListed(list).map(rule => rule.replace(/\(.*/, ''));
	if (form === '-start') return regions.open(kind, span, rules);
	if (form === '-end') return void regions.close(kind, span.start, rules);
	// A file's format is one finding, at its top.
	const isForFile = form === '-all' || rules.includes('format');
	return {...kind, span, rules, covers: isForFile ? WHOLE_FILE : nextCode(comment)};
};

/** The rest of its line, or else the next line of code. */
function nextCode({lined, span, lastLine}: Comment): TextSpan {
	const rest = {start: span.end, end: lined.startOf(lastLine + 1)};
	const isBeforeCode = /\w/.test(lined.text.slice(rest.start, rest.end));
	return isBeforeCode ? rest : lined.spanOf(lined.nextLine(lastLine, BLANK_OR_ANY_COMMENT));
}

const denoLint: Reading = ({words, span, lined, lastLine}) => {
	const [isDirective, forFile, list] = /^deno-lint-ignore(-file)?(\s.*|$)/.exec(words) ?? [];
	if (!isDirective) return undefined;
	const covers = forFile ? WHOLE_FILE : lined.spanOf(lastLine + 1);
	return {label: 'deno-lint-ignore', span, hides: hidesFromDenoLint, rules: rulesBeforeReason(list), covers};
};

const READINGS = [compiler, vue, svelte, eslintOrOxlint, eslintConfig, biome, denoLint];

const NO_TS_CHECK: FoundSuppression = {
	label: 'removed @ts-check',
	hides: isFromCompiler,
	span: {start: 0, end: 0},
	covers: WHOLE_FILE,
	rules: [],
	isAbsence: true,
};

export function commentDirectivesIn(spans: readonly TextSpan[], file: ScriptFile): FoundSuppression[] {
	const regions = new DisabledRegions();
	const comments = spans.map(span => {
		const written = file.lined.text.slice(span.start, span.end);
		const words = written.replace(/^(\/\/+|\/\*|<!--)|(\*\/|-->)$/g, '').trim();
		return {...file, span, words, regions, lastLine: file.lined.lineAt(span.end - 1)};
	});
	const found = comments.flatMap(comment => READINGS.flatMap(read => read(comment) ?? []));
	const asksForChecks = comments.some(({words, span}) => span.start < file.codeStart && /^@ts-check\b/.test(words));
	return file.isJavaScript && !asksForChecks ? [...found, NO_TS_CHECK] : found;
}
