/** A tool call with its result: an edit as a diff, a command with its output, a file with its line numbers. */
import {extname} from 'node:path';
import {asText} from '../../../system/fields.js';
import {count} from '../../../system/words.js';
import {startsAgent} from '../../../agents/claude-code/transcripts/indexing/spawns.js';
import {hunksOf, otherInput, todosOf} from '../../../agents/claude-code/transcripts/steps/call-parts.js';
import {describePicture, fileOf, shortPath} from '../../../model/words/steps.js';
import {resultText} from '../../../agents/claude-code/transcripts/steps/result-text.js';
import {type Spill, spilledName} from '../../../agents/claude-code/transcripts/steps/spilled.js';
import {type Call, isEdit, type Picture, type ToolResult} from '../../../model/steps.js';
import {diffLines} from '../../text/diff-lines.js';
import {highlight} from '../../text/highlight.js';
import {colored, dim, type Line, paragraphs, plain} from '../../text/line.js';
import {wrap, wrapText} from '../../text/wrap.js';
import {SIGNS} from '../agent-state.js';
import {markdownLines} from './markdown.js';
import {codeLines, folded, note, outputLines, type Page} from './page.js';

const FOLDED_DIFF_LINES = 200;
const NUMBERED = /^ *(\d+)(?:\t|→|$)/;

export const pictureLines = (pictures: readonly Picture[], page: Page): Line[] =>
	pictures.flatMap(each => wrap([colored('magenta', `[${describePicture(each)}]`)], page.width));

function fieldLines(call: Call, page: Page): Line[] {
	return otherInput(call).flatMap(([name, value]) => {
		if (value === fileOf(call)) return wrapText(shortPath(value, page.cwd), page.width, {bold: true});
		if (name === 'description' && call.name === 'Bash') return note(`# ${value}`, page);
		if (name === 'description' && startsAgent(call.name)) return wrapText(value, page.width, {bold: true});
		const draw = (part: string) => wrapText(part, page.width, {}, {first: [dim(`${name}: `)], rest: [plain('  ')]});
		return folded(value || '""', page, draw, 30);
	});
}

function diffOf(call: Call, page: Page): Line[] {
	const diff = hunksOf(call);
	if (!diff) return [];
	const total = diff.hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0);
	let room = page.isUnfolded || page.pattern ? total : FOLDED_DIFF_LINES;
	const hunks = diff.hunks.flatMap(hunk => {
		const lines = hunk.lines.slice(0, Math.max(0, room));
		room -= hunk.lines.length;
		return lines.length > 0 ? {...hunk, lines} : [];
	});
	const more = room < 0 ? note(`… ${count(-room, 'more line')} (o unfolds)`, page) : [];
	return [...diffLines(hunks, page.width, {numbered: diff.isNumbered}), ...more];
}

function todoLines(call: Call, page: Page): Line[] {
	return (todosOf(call) ?? []).flatMap(({text, status}) => {
		const sign = status === 'completed' ? SIGNS.done : status === 'in_progress' ? SIGNS.running : SIGNS.unfinished;
		const style = {dim: status === 'completed', bold: status === 'in_progress'};
		return wrapText(text, page.width, style, {first: [sign, plain(' ')], rest: [plain('  ')]});
	});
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
	const path = call?.name === 'Read' && NUMBERED.test(text) && fileOf(call);
	if (path) return folded(text, page, part => fileLines(part, path, page), 40);
	if (call && (startsAgent(call.name) || call.name === 'WebFetch')) return folded(text, page, markdownLines, 60);
	// The end of a command's output is where it says how it went.
	if (call?.name === 'Bash') return folded(text, page, outputLines, 20, 15);
	return folded(text, page, outputLines, 40);
}

export function resultLines(result: ToolResult, page: Page, call?: Call, spill?: Spill): Line[] {
	const text = resultText(spill?.kind === 'loaded' ? spill : result);
	const hint = spill
		? spill.kind === 'missing' && spill.reason
		: spilledName(result.text) && 'o loads the whole output.';
	const isEmpty = !text && result.pictures.length === 0;
	return [
		...(result.isError ? [[colored('red', '✖ Failed')]] : []),
		...(hint ? wrapText(hint, page.width, {color: 'yellow'}) : []),
		...(isEmpty ? note('No output.', page) : resultBody(text, call, page)),
		...pictureLines(result.pictures, page),
	];
}

export function callLines(call: Call, spill: Spill | undefined, page: Page): Line[] {
	const {input, result} = call;
	const prompt = [colored('green', '$ ')];
	const drawCommand = (part: string) => codeLines(part, 'bash', page, {first: prompt, rest: [plain('  ')]});
	const command = folded(asText(input.command) ?? '', page, drawCommand, 40);
	const prose = folded(asText(input.prompt) ?? asText(input.plan) ?? '', page, markdownLines, 60);
	const shaped = [...diffOf(call, page), ...todoLines(call, page)];
	// That an edit or a list was saved is not worth a paragraph.
	const isRoutine = result && !result.isError && shaped.length > 0 && (isEdit(call) || call.name === 'TodoWrite');
	const isQuiet = isRoutine && !page.isUnfolded && !page.pattern?.test(result.text);
	const outcome = result ? resultLines(result, page, call, spill) : note('No result yet.', page);
	const rule = prose.length > 0 && result ? [[dim('─ Result ─')]] : [];
	const head = [...fieldLines(call, page), ...command, ...shaped];
	return paragraphs(head, prose, isQuiet ? [] : [...rule, ...outcome]);
}
