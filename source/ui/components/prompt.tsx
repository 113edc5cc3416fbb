import type {ReactElement} from 'react';
import {useTerminalInput} from '../hooks/use-terminal-input.js';
import {type Question, useScreen} from '../state/screen-state.js';
import type {Input} from '../terminal/input.js';
import {clipPath} from '../text/fit.js';
import {colored, dim, type Line, plain} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {StyledLines} from './lines.js';

const LONGEST_QUERY = 500;
/** Far above what an answer may have, so that one which is too long is refused and not cut short. */
const LONGEST_ANSWER = 20_000;
const MOST_ANSWER_ROWS = 6;
const CURSOR = {text: ' ', inverse: true};

/** Called as the text is typed, and with `isFinal` on Enter. Escape gives an empty, final query. */
export type QueryHandler = (query: string, isFinal: boolean) => unknown;

export function edited(text: string, input: Input, hasLines = false): string {
	if (input.kind === 'paste')
		return text + (hasLines ? input.text.replace(/\r\n?/g, '\n') : input.text.replace(/\s+/g, ' '));
	if (input.kind !== 'key') return text;
	if (input.name === 'backspace') return Array.from(text).slice(0, -1).join('');
	if (input.name === 'ctrl-u') return '';
	if (input.name === 'ctrl-w') return text.replace(/\S*\s*$/, '');
	return Array.from(input.name).length === 1 ? text + input.name : text;
}

/** A query takes one row. An answer takes its last few, below a row that says what it is for. */
export function promptLines(text: string, question: Question | undefined, width: number): Line[] {
	if (!question) return [[colored('cyan', '/'), plain(clipPath(text, width - 3)), CURSOR]];
	const rows = wrapText(text, width - 1);
	const typed = [...rows.slice(0, -1), ...wrap([...(rows.at(-1) ?? []), CURSOR], width)];
	const label = [colored('cyan', question.label), dim('   enter saves   ctrl-j new line   esc cancels')];
	return [label, ...typed.slice(-MOST_ANSWER_ROWS)];
}

/** The text behind `/`, or the answer to a question. While it is open, the key table is set aside. */
export function Prompt({text, onQuery, width}: {text: string; onQuery: QueryHandler; width: number}): ReactElement {
	const {setPrompt, question} = useScreen();

	function end(isAccepted: boolean): unknown {
		setPrompt(undefined);
		if (!question) return onQuery(isAccepted ? text : '', true);
		return isAccepted && text.trim() !== '' ? question.onAnswer(text.trim()) : question.onCancel?.(text);
	}

	useTerminalInput(input => {
		const key = input.kind === 'key' ? input : undefined;
		const breaksLine = question && key?.name === 'enter' && (key.bytes === '\n' || text.endsWith('\\'));
		if (breaksLine) return setPrompt(`${key.bytes === '\n' ? text : text.slice(0, -1)}\n`);
		const erasesSlash = key?.name === 'backspace' && text === '' && !question;
		if (key && (['enter', 'esc', 'ctrl-c'].includes(key.name) || erasesSlash)) return end(key.name === 'enter');
		const next = edited(text, input, !!question).slice(0, question ? LONGEST_ANSWER : LONGEST_QUERY);
		if (next === text) return undefined;
		setPrompt(next);
		return question ? undefined : onQuery(next, false);
	});
	return <StyledLines width={width} lines={promptLines(text, question, width)} />;
}
