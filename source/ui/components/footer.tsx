/** The bottom of the screen: the text being typed, else a message, else the keys. */
import {Box} from 'ink';
import {type ReactElement, useContext, useEffect, useState} from 'react';
import {BindingsContext} from '../hooks/use-keys.js';
import {useTerminalInput} from '../hooks/use-terminal-input.js';
import {type Binding, type FooterHints, HINTS, keysOf} from '../keys.js';
import {useScreen} from '../state/screen-state.js';
import {clip, lineWidth} from '../text/fit.js';
import {colored, dim, joinLines, type Line, plain, type Style} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import {StyledLines} from './lines.js';
import {Prompt, type QueryHandler} from './prompt.js';

type Props = {hints: FooterHints; query: string; onQuery: QueryHandler; width: number};

const MESSAGE_MS = {bright: 4000, whole: 8000};
const MOST_MESSAGE_ROWS = 6;
const LAST_HINTS: FooterHints = {help: 'help', quit: 'quit'};
const HELP_HINTS = [
	colored('cyan', '↑ ↓'),
	dim(' move  '),
	colored('cyan', 'enter'),
	dim(' run  '),
	colored('cyan', 'esc'),
	dim(' close'),
];

/** Of one that is too long it keeps the start and the end, where the next step is. */
export function messageLines(text: string, width: number, style?: Style): Line[] {
	const lines = wrapText(text.replace(/\s*\n\s*/g, ' '), width, style);
	if (lines.length <= MOST_MESSAGE_ROWS) return lines;
	return [...lines.slice(0, 2), [dim('…')], ...lines.slice(3 - MOST_MESSAGE_ROWS)];
}

function Message({message, width}: {message: {text: string}; width: number}): ReactElement {
	const {dismiss} = useScreen();
	const [faded, setFaded] = useState<unknown>();
	useEffect(() => {
		const fading = setTimeout(setFaded, MESSAGE_MS.bright, message);
		const ending = setTimeout(dismiss, MESSAGE_MS.whole, message);
		return () => [fading, ending].forEach(clearTimeout);
	}, [message, dismiss]);
	useTerminalInput(input => {
		if (input.kind === 'key' || input.kind === 'paste') dismiss(message);
	});
	const style = faded === message ? {dim: true} : {bold: true};
	return <StyledLines width={width} lines={messageLines(message.text, width, style)} />;
}

/** As many as fit, with the last ones in any case. */
function hintsLine(bindings: readonly Binding[], hints: FooterHints, lastHints: FooterHints, width: number): Line {
	const drawn = (some: FooterHints) =>
		Object.entries(some).flatMap(([action, label]): Line[] => {
			const binding = bindings.find(each => each.action === action);
			return binding ? [[colored('cyan', keysOf(binding)[0] ?? ''), dim(` ${label}`)]] : [];
		});
	const joined = (shown: Line[]) => joinLines([...shown, ...drawn(lastHints)], plain(width < 90 ? '  ' : '   '));
	const shown: Line[] = [];
	for (const hint of drawn(hints)) if (lineWidth(joined([...shown, hint])) <= width) shown.push(hint);
	return joined(shown);
}

function KeyHints({hints, query, width}: Omit<Props, 'onQuery'>): ReactElement {
	const {overlay, isDetailFocused} = useScreen();
	const bindings = useContext(BindingsContext);
	const filter = query && !overlay ? clip([colored('yellow', `/${query}`)], width / 3) : [];
	const room = width - lineWidth(filter) - 2;
	const own = isDetailFocused ? {back: 'back', ...hints} : hints;
	const keys = overlay ? hintsLine(bindings, HINTS.menu, {}, room) : hintsLine(bindings, own, LAST_HINTS, room);
	return (
		<StyledLines
			width={width}
			lines={[overlay?.kind === 'help' ? HELP_HINTS : joinLines([filter, keys], plain('  '))]}
		/>
	);
}

export function Footer({hints, query, onQuery, width}: Props): ReactElement {
	const {prompt, message} = useScreen();
	let content = <KeyHints hints={hints} query={query} width={width - 2} />;
	if (prompt !== undefined) content = <Prompt text={prompt} onQuery={onQuery} width={width - 2} />;
	else if (message) content = <Message message={message} width={width - 2} />;
	return <Box paddingX={1}>{content}</Box>;
}
