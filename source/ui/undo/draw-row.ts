import type {Edit} from '../../model/edits.js';
import type {FileStack} from '../../model/model.js';
import {isLikely} from '../../model/scope.js';
import type {TestRun} from '../../model/test-runs.js';
import type {TimelineEvent} from '../../model/timeline-events.js';
import {KIND_WORDS, pathLabel, whoseWord} from '../../model/words/edits.js';
import {testCountWords} from '../../model/words/test-runs.js';
import {age, clockTime, count} from '../../system/words.js';
import {resultSpan} from '../test-runs/run-lines.js';
import {clipPath, lineWidth, spread} from '../text/fit.js';
import {bold, type Color, colored, dim, joinLines, type Line, plain, restyle, type Span} from '../text/line.js';
import {severitySpan} from '../text/severity.js';
import type {UndoRow} from './rows.js';
import {isPrompt} from './timeline-events.js';

const GAP = plain('  ');

export function countsLine(edits: readonly Pick<Edit, 'lines'>[]): Line {
	if (edits.every(edit => edit.lines === null)) return [];
	const sum = (side: 'added' | 'removed') => edits.reduce((total, edit) => total + (edit.lines?.[side] ?? 0), 0);
	return [colored('green', `+${sum('added')}`), plain(' '), colored('red', `−${sum('removed')}`)];
}

export function effectLine(edits: readonly Edit[]): Line {
	const sum = (field: 'introduced' | 'introducedWarnings' | 'fixed') =>
		edits.reduce((total, edit) => total + edit[field], 0);
	const warnings = sum('introducedWarnings');
	const fixed = sum('fixed');
	const errors = sum('introduced') - warnings;
	const badges = [
		errors > 0 ? [severitySpan(1, ` +${errors}`)] : [],
		warnings > 0 ? [severitySpan(2, ` +${warnings}`)] : [],
		fixed > 0 ? [colored('green', `✓ −${fixed}`)] : [],
	];
	return joinLines(badges, plain(' '));
}

const idAndAge = (id: number, time: number): Line => [dim(`#${id}`.padEnd(4)), dim(` ${age(time).padStart(4)}  `)];

/** In a narrow pane the seconds give way. */
const clock = (time: number, width: number): string => clockTime(time).slice(0, width < 60 ? 5 : 8);

const clockAndId = (id: number, time: number, width: number): Line => [
	dim(`${clock(time, width)} ${`#${id}`.padEnd(4)} `),
];

const EVENT_WORDS: Record<Exclude<TimelineEvent['kind'], 'tests'>, [word: string, color: Color]> = {
	prompt: ['', 'magenta'],
	rewind: ['/rewind, then ', 'yellow'],
	commit: ['commit ', 'blue'],
	switch: ['switch ', 'blue'],
	mark: ['mark ', 'cyan'],
};

function runLine(run: TestRun | undefined, command: string): Line {
	const result = run?.result ?? 'unknown';
	const counts = run && testCountWords(run);
	const first = run?.failures[0];
	return [
		resultSpan(result, counts ? ` tests: ${counts}  ` : ' tests '),
		plain(command),
		dim(first ? `  ${first.name}` : ''),
	];
}

function eventLine(event: TimelineEvent, width: number): Line {
	const {kind, text, run} = event;
	const time = dim(`${clock(event.time, width - 2)} `);
	if (kind === 'tests') return [plain('  '), time, ...runLine(run, text)];
	const [word, color] = EVENT_WORDS[kind];
	if (!isPrompt(event)) return [plain('  '), time, colored(color, `◆ ${word}`), plain(text)];
	return [colored(color, '◆ '), time, colored(color, word), bold(text)];
}

/** The shell command that made all these edits, if one did. */
export const commandOf = (edits: readonly Edit[]): string | undefined =>
	edits.every(edit => edit.command === edits[0]?.command) ? edits[0]?.command : undefined;

/** A `?` follows an agent that only the timing points to. */
function whoseSpan(edits: readonly Edit[]): Span {
	const words = [...new Set(edits.map(edit => whoseWord(edit) + (isLikely(edit) ? '?' : '')))];
	const isAgents = edits.some(({author}) => author.kind === 'agent');
	return {text: `${words.join('+')} `.padEnd(6), color: isAgents ? 'magenta' : undefined};
}

function toolLine({author}: Edit): Line {
	if (author.kind !== 'agent') return [];
	// There is no room for the name of the server that a tool comes from.
	return [dim(author.tool.replace(/^.*__/, ''))];
}

function stateLine(edit: Edit): Line {
	if (edit.undone) return [dim('undone')];
	if (edit.unrestorable) return [colored('yellow', 'not undoable')];
	if (edit.within) return [colored('cyan', `${edit.kind} in part`)];
	return edit.kind === 'modify' ? [] : [colored('cyan', KIND_WORDS[edit.kind])];
}

/** The path gives way to the facts on the right, and in a narrow pane the first of those give way to it. */
export function withPath(lead: Line, path: string, facts: Line[], width: number): Line {
	const room = (shown: Line[]) => width - lineWidth(lead) - lineWidth(joinLines(shown, GAP)) - 1;
	const shown = facts.filter(fact => fact.length > 0);
	while (shown.length > 1 && room(shown) < Math.min(path.length, 16)) shown.shift();
	return spread([...lead, plain(clipPath(path, room(shown)))], joinLines(shown, GAP), width);
}

export function editRowLine(edit: Edit, showsPath: boolean, width: number): Line {
	const lead = [
		...(showsPath ? clockAndId(edit.id, edit.time, width) : idAndAge(edit.id, edit.time)),
		whoseSpan([edit]),
	];
	const facts = [toolLine(edit), countsLine([edit]), stateLine(edit), effectLine([edit])];
	const line = showsPath
		? withPath(lead, pathLabel(edit), facts, width)
		: [...lead, plain(' '), ...joinLines(facts, GAP)];
	return edit.undone ? restyle(line, {dim: true}) : line;
}

const foldMark = (isOpen: boolean): Span => dim(isOpen ? '▾ ' : '▸ ');

/** `edits` are newest first. */
function burstLine(edits: readonly Edit[], isOpen: boolean, width: number): Line {
	const latest = edits[0] as Edit;
	const first = edits.at(-1) as Edit;
	const undone = edits.every(edit => edit.undone) ? [dim('undone')] : [];
	const state = latest.author.kind === 'sidelight' ? stateLine(latest) : undone;
	const facts = [countsLine(edits), state, effectLine(edits)];
	const files = count(new Set(edits.map(edit => edit.path)).size, 'file');
	const lead = [foldMark(isOpen), ...clockAndId(first.id, latest.time, width - 2), whoseSpan(edits)];
	const command = commandOf(edits);
	if (command === undefined) return withPath(lead, files, facts, width);
	const left = [...lead, plain(`${files}: `), colored('magenta', command)];
	return spread(left, joinLines(facts, GAP), width, Math.floor(width * 0.7));
}

function fileLine({path, stack}: FileStack, isOpen: boolean, width: number): Line {
	const [top] = stack;
	if (!top) return withPath([dim('  ')], path, [[dim('undone')]], width);
	const state = stateLine(top);
	const showsState = top.kind === 'delete' || (stack.length === 1 && state.length > 0);
	const summary = showsState ? state : [dim(count(stack.length, 'edit'))];
	return withPath([foldMark(isOpen)], path, isOpen ? [summary] : [effectLine([top]), summary], width);
}

function rowLine(row: UndoRow, width: number): Line {
	if (row.kind === 'turn') return [dim(`◆ … ${row.event.text}`)];
	if (row.kind === 'error') return [colored('yellow', `⚠ ${row.error.cause}`)];
	if (row.kind === 'day') return [dim(`── ${new Date(row.time).toDateString()}`)];
	if (row.kind === 'event') return eventLine(row.event, width);
	if (row.kind === 'edit') {
		const indent = row.parent ? '   ' : '  ';
		return [plain(indent), ...editRowLine(row.edit, row.showsPath, width - indent.length)];
	}
	if (row.kind === 'burst') return burstLine(row.edits, row.isOpen, width);
	return fileLine(row.file, row.isOpen, width);
}

export function drawUndoRow(row: UndoRow, width: number): Line {
	if (!row.isInTurn) return rowLine(row, width);
	return [colored('magenta', '│'), ...rowLine(row, width - 1)];
}
