/** A turn in a few lines: its verdict, what stands against it, and its closing words. */
import type {TurnTests, TurnVerdict} from '../../model/turns.js';
import {isHeldByOthers, signOfTurn} from '../../model/words/turns.js';
import {count} from '../../system/words.js';
import {concernLine} from '../diagnostics/rows.js';
import {clip, lineWidth, spread} from '../text/fit.js';
import {type Color, colored, dim, joinLines, type Line, plain} from '../text/line.js';
import {wrap} from '../text/wrap.js';

const SIGN_COLORS: Record<string, Color> = {'✓': 'green', '✖': 'red', '!': 'yellow', '?': 'yellow', '◐': 'cyan'};
const MOST_LISTED = 3;
const INDENT = [plain('  ')];

export interface TurnState {
	/** Its session is still at it. */
	isRunning: boolean;
	/** Something has changed that its verdict does not yet account for. */
	isPending: boolean;
	/** A test fails or a concern is open, in any turn. */
	hasOpenItems: boolean;
	/** In any turn. */
	hasFailingTests: boolean;
	/** How many its closing words may take. */
	replyRows: number;
	/** Its session's name, where there are several. */
	session?: string;
}

function testsFact(tests: TurnTests | null): Line {
	if (!tests) return [];
	if (tests.outcome === 'failed')
		return [colored('red', tests.failed ? `${count(tests.failed, 'test')} failing` : 'tests fail')];
	if (tests.outcome === 'unknown') return [colored('yellow', 'tests gave no result')];
	return [tests.editsSince > 0 ? colored('yellow', 'edits since tests passed') : dim('tests pass')];
}

function listed(lines: readonly Line[], noun: string): Line[] {
	const more = lines.length - MOST_LISTED;
	return more > 1 ? [...lines.slice(0, MOST_LISTED), [dim(`and ${more} more ${noun}`)]] : [...lines];
}

/** With its own lines if they fit, and otherwise from its end, which is where an agent asks its questions. */
function replyLines(reply: string, rows: number, width: number): Line[] {
	const words = reply.replace(/\s+/g, ' ').trim();
	if (words === '') return [];
	const wrapped = (text: string) =>
		`“${text}”`.split(/\s*\n\s*/).flatMap(line => wrap([{text: line, color: 'magenta', italic: true}], width));
	const whole = words.length < rows * width ? wrapped(reply.trim()) : undefined;
	if (whole && whole.length <= rows) return whole;
	let start = Math.max(0, words.length - rows * width);
	const from = () => (start === 0 ? words : `…${words.slice(start).toWellFormed()}`);
	while (wrapped(from()).length > rows && start < words.length)
		start = words.indexOf(' ', start + 1) + 1 || start + width;
	return wrapped(from());
}

export function turnLines(turn: TurnVerdict, state: TurnState, width: number): Line[] {
	const {prompt, reply, files, commits, errors, tests, concerns, unreviewedHunks, isComplete} = turn;
	const verdict = signOfTurn(turn, state.hasOpenItems);
	const sign = (state.isRunning || state.isPending) && (verdict === '✓' || verdict === '?') ? '◐' : verdict;
	const heldBy = `another turn has a ${state.hasFailingTests ? 'failing test' : 'concern'}`;
	const facts = [
		state.isRunning ? [colored('cyan', 'working')] : [],
		[dim(files.length > 0 ? count(files.length, 'file') : 'no changes')],
		errors > 0 ? [colored('red', count(errors, 'new error'))] : [],
		isComplete || state.isPending ? [] : [colored('yellow', 'not all checked')],
		testsFact(tests),
		isHeldByOthers(turn, state.hasOpenItems) ? [colored('yellow', heldBy)] : [],
		commits.length > 0 ? [dim(count(commits.length, 'commit'))] : [],
		unreviewedHunks > 0 ? [plain(`${unreviewedHunks} to review`)] : [],
	];
	const title = prompt?.trim().replace(/\s+/g, ' ') || 'A turn whose prompt is not on record';
	const start = [
		colored(SIGN_COLORS[sign] ?? 'yellow', `${sign} `),
		dim(state.session ? `${state.session}: ` : ''),
		plain(title),
	];
	const factsLine = joinLines(facts, dim(' · '));
	const isOneRow = Math.min(lineWidth(start), 36) + 2 + lineWidth(factsLine) <= width;
	const failures =
		tests?.outcome === 'failed' ? tests.failures.map(name => [colored('red', '✖ '), plain(name)]) : [];
	const below = [
		...(isOneRow ? [] : wrap(factsLine, width - 2)),
		...listed(failures, 'failing tests'),
		...listed(concerns.map(concernLine), 'concerns'),
		...replyLines(reply ?? '', state.replyRows, width - 2),
	];
	return [
		isOneRow ? spread(start, factsLine, width) : clip(start, width),
		...below.map(line => [...INDENT, ...line]),
	];
}
