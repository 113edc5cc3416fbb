/** Works out what the commands behind a pipe can have hidden of the tests' output. */
import {basename} from 'node:path';

/** `failures`: lines are missing, but a failure would show. `end`: only the start is missing. */
export type Visible = 'all' | 'failures' | 'end' | 'part';

const FROM_BEST: Visible[] = ['all', 'failures', 'end', 'part'];
/** Clients trim empty lines from both ends of an output. */
const TRIMMED_LINES = 2;
const GREP_VALUE = /^-(?:[ABC]|-(?:(?:after-|before-)?context))$/;

export const leastVisible = (all: Visible[]): Visible => FROM_BEST.findLast(each => all.includes(each)) ?? 'all';

function lineLimit(words: readonly string[]): number {
	const flags = words.slice(1).join(' ');
	if (/(?:^| )(?:-c|--bytes|(?:-n ?)?\+|-n ?-)/.test(flags)) return 0;
	return Number(/(?:^| )(?:-n ?|--lines[= ]|-)(\d+)/.exec(flags)?.[1] ?? 10);
}

/** The agent's pattern is never run. Its alternatives are taken as plain text, so a cleverer one matches nothing. */
function grepKeeps(words: readonly string[], line: string): boolean {
	const has = (letter: string) => words.some(word => /^-[a-zA-Z]+$/.test(word) && word.includes(letter));
	const isLimited = words.some(word => /^(?:-[a-zA-Z]*[coqlmwx]\d*|--(?:count|only|max|invert).*)$/.test(word));
	if (isLimited) return false;
	const given = words.filter((_, at) => words[at - 1] === '-e' || words[at - 1] === '--');
	const first = words.find(
		(word, at) => at > 0 && !/^-\w|^--\w/.test(word) && !GREP_VALUE.test(words[at - 1] ?? ''),
	);
	const pattern = given.length > 0 ? given.join('\\|') : (first ?? '');
	const isExtended = has('E') || has('P') || words[0] !== 'grep';
	const folded = (text: string) => (has('i') ? text.toLowerCase() : text);
	const alternatives = folded(pattern).split(isExtended ? /\\?\|/ : '\\|');
	const matches = alternatives.some(alternative => {
		const text = alternative.replace(/^[\^(]+|[$)]+$/g, '');
		return pattern.startsWith('^(') || /^\(?\^/.test(alternative)
			? folded(line).startsWith(text)
			: folded(line).includes(text);
	});
	return matches !== has('v');
}

/** `lines` is how many came out in the end, and `failureLines` has the runners' own. */
export function visibleThrough(filters: readonly string[][], lines: number, failureLines: string[][]): Visible {
	const each = filters.map((words, at): Visible => {
		const program = basename(words[0] ?? '');
		if (program === 'cat' || program === 'tee') return 'all';
		if (program === 'head' || program === 'tail') {
			const hasRoom = at === filters.length - 1 && lines + TRIMMED_LINES < lineLimit(words);
			if (hasRoom) return 'all';
			return program === 'tail' ? 'end' : 'part';
		}
		const keepsFailures = failureLines.every(own => own.some(line => grepKeeps(words, line)));
		return /^(?:e?grep|rg)$/.test(program) && keepsFailures ? 'failures' : 'part';
	});
	return leastVisible(each);
}
