/** A tool call with its result: an edit as a diff, a command with its output, a file with its line numbers. */
import {extname} from 'node:path';
import type {DiffHunk} from '../../../model/diffs.js';
import {
	type Call,
	type CallDiff,
	fieldsOfCall,
	type Picture,
	type Todo,
	type ToolResult,
} from '../../../model/steps.js';
import type {Spill} from '../../../model/transcript-browser.js';
import {describePicture, shortPath, shownText} from '../../../model/words/steps.js';
import {count} from '../../../system/words.js';
import {diffLines} from '../../text/diff-lines.js';
import {highlight} from '../../text/highlight.js';
import {colored, dim, type Line, paragraphs, plain} from '../../text/line.js';
import {wrap, wrapText} from '../../text/wrap.js';
import {SIGNS} from '../agent-state.js';
import {markdownLines} from './markdown.js';
import {codeLines, folded, outputLines, type Page, pageNote} from './page.js';

const FOLDED_DIFF_LINES = 200;
const NUMBERED = /^ *(\d+)(?:\t|→|$)/;

const TODO_SIGNS = {done: SIGNS.done, running: SIGNS.running, pending: SIGNS.unfinished};

export const pictureLines = (pictures: readonly Picture[] | undefined, page: Page): Line[] =>
	(pictures ?? []).flatMap(each => wrap([colored('magenta', `[${describePicture(each)}]`)], page.width));

const pathLines = (path: string, page: Page): Line[] =>
	wrapText(shortPath(path, page.cwd), page.width, {bold: true});

function fieldLines(call: Call, page: Page): Line[] {
	return fieldsOfCall(call).flatMap(({name, text, isDescription}) => {
		if (text === call.path) return pathLines(text, page);
		if (isDescription && call.tool === 'command') return pageNote(`# ${text}`, page);
		if (isDescription) return wrapText(text, page.width, {bold: true});
		const draw = (part: string) => wrapText(part, page.width, {}, {first: [dim(`${name}: `)], rest: [plain('  ')]});
		return folded(text || '""', page, draw, 30);
	});
}

function callDiffLines({path, hunks, isNumbered}: CallDiff, page: Page): Line[] {
	const total = hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0);
	let room = page.isUnfolded || page.pattern ? total : FOLDED_DIFF_LINES;
	const shown: DiffHunk[] = [];
	for (const hunk of hunks) {
		const lines = hunk.lines.slice(0, Math.max(0, room));
		if (lines.length > 0) shown.push({...hunk, lines});
		room -= hunk.lines.length;
	}
	const more = room < 0 ? pageNote(`… ${count(-room, 'more line')} (o unfolds)`, page) : [];
	return [...(path ? pathLines(path, page) : []), ...diffLines(shown, page.width, {numbered: isNumbered}), ...more];
}

function todoLines({text, status}: Todo, page: Page): Line[] {
	const style = {dim: status === 'done', bold: status === 'running'};
	return wrapText(text, page.width, style, {first: [TODO_SIGNS[status], plain(' ')], rest: [plain('  ')]});
}

function fileLines(text: string, path: string, page: Page): Line[] {
	const lines = text.split(/\r?\n/);
	const numbers = lines.map(line => NUMBERED.exec(line)?.[1] ?? '');
	const margin = numbers.reduce((most, number) => Math.max(most, number.length), 0) + 1;
	const code = lines.map(line => line.replace(NUMBERED, ''));
	return highlight(code, extname(path).slice(1), page.onStale).flatMap((line, index) => {
		const first = [dim(`${numbers[index]} `.padStart(margin))];
		return wrap(line, page.width, {first, rest: [plain(' '.repeat(margin))], anywhere: true});
	});
}

function resultBody(text: string, call: Call | undefined, page: Page): Line[] {
	const path = call?.tool === 'read' && NUMBERED.test(text) && call.path;
	if (path) return folded(text, page, part => fileLines(part, path, page), 40);
	if (call?.tool === 'subagent' || call?.tool === 'fetch') return folded(text, page, markdownLines, 60);
	// The end of a command's output is where it says how it went.
	if (call?.tool === 'command') return folded(text, page, outputLines, 20, 15);
	return folded(text, page, outputLines, 40);
}

function spillHint(spill: Spill): string | undefined {
	if (spill.kind === 'not-loaded') return 'o loads the whole output.';
	return spill.kind === 'missing' ? spill.reason : undefined;
}

export function resultLines(result: ToolResult, page: Page, call?: Call, spill?: Spill): Line[] {
	const text = shownText(spill?.kind === 'loaded' ? spill : result);
	const hint = spill && spillHint(spill);
	const isEmpty = !text && !result.pictures?.length;
	return [
		...(result.isError ? [[colored('red', '✖ Failed')]] : []),
		...(hint ? wrapText(hint, page.width, {color: 'yellow'}) : []),
		...(isEmpty ? pageNote('No output.', page) : resultBody(text, call, page)),
		...pictureLines(result.pictures, page),
	];
}

export function callLines(call: Call, spill: Spill | undefined, page: Page): Line[] {
	const {tool, diffs = [], todos = [], result} = call;
	const prompt = [colored('green', '$ ')];
	const drawCommand = (part: string) => codeLines(part, 'bash', page, {first: prompt, rest: [plain('  ')]});
	const command = folded(call.command ?? '', page, drawCommand, 40);
	const prose = folded(call.prose ?? '', page, markdownLines, 60);
	const shaped = [
		...diffs.flatMap(diff => callDiffLines(diff, page)),
		...todos.flatMap(todo => todoLines(todo, page)),
	];
	// That an edit or a list was saved is not worth a paragraph.
	const isRoutine = result && !result.isError && shaped.length > 0 && (tool === 'edit' || tool === 'todos');
	const isQuiet = isRoutine && !page.isUnfolded && !page.pattern?.test(result.text);
	const outcome = result ? resultLines(result, page, call, spill) : pageNote('No result yet.', page);
	const rule = prose.length > 0 && result ? [[dim('─ Result ─')]] : [];
	const head = [...fieldLines(call, page), ...command, ...shaped];
	return paragraphs(head, prose, isQuiet ? [] : [...rule, ...outcome]);
}
