import type {ReactElement} from 'react';
import {useTerminalInput} from '../hooks/use-terminal-input.js';
import {useScreen} from '../state/screen-state.js';
import type {Input} from '../terminal/input.js';
import {clipPath} from '../text/fit.js';
import {colored, plain} from '../text/line.js';
import {StyledLines} from './lines.js';

const LONGEST_QUERY = 500;

/** Called as the text is typed, and with `isFinal` on Enter. Escape gives an empty, final query. */
export type QueryHandler = (query: string, isFinal: boolean) => unknown;

function edited(text: string, input: Input): string {
	if (input.kind === 'paste') return text + input.text.replace(/\s+/g, ' ');
	if (input.kind !== 'key') return text;
	if (input.name === 'backspace') return Array.from(text).slice(0, -1).join('');
	if (input.name === 'ctrl-u') return '';
	if (input.name === 'ctrl-w') return text.replace(/\S*\s*$/, '');
	return Array.from(input.name).length === 1 ? text + input.name : text;
}

/** The text behind `/`, or the answer to a question. While it is open, the key table is set aside. */
export function Prompt({text, onQuery, width}: {text: string; onQuery: QueryHandler; width: number}): ReactElement {
	const {setPrompt, question} = useScreen();
	useTerminalInput(input => {
		const key = input.kind === 'key' ? input.name : undefined;
		const erasesSlash = key === 'backspace' && text === '' && !question;
		if (key === 'enter' || key === 'esc' || key === 'ctrl-c' || erasesSlash) {
			setPrompt(undefined);
			const answer = key === 'enter' ? text : '';
			if (!question) return onQuery(answer, true);
			return answer.trim() === '' ? undefined : question.onAnswer(answer.trim());
		}
		const next = edited(text, input).slice(0, question?.longest ?? LONGEST_QUERY);
		if (next === text) return undefined;
		setPrompt(next);
		return question ? undefined : onQuery(next, false);
	});
	const label = question?.label ?? '/';
	const end = clipPath(text, width - label.length - 2);
	return <StyledLines width={width} lines={[[colored('cyan', label), plain(end), {text: ' ', inverse: true}]]} />;
}
