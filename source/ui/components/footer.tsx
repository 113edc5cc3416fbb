/** The bottom row: the text being typed, else a message, else the keys. */
import {Box} from 'ink';
import {type ReactElement, useContext, useEffect, useState} from 'react';
import {BindingsContext} from '../hooks/use-keys.js';
import {useTerminalInput} from '../hooks/use-terminal-input.js';
import {type Binding, keysOf} from '../keys.js';
import {useScreen} from '../state/screen-state.js';
import {clip, lineWidth} from '../text/fit.js';
import {bold, colored, dim, joinLines, type Line, plain} from '../text/line.js';
import {StyledLines} from './lines.js';
import {Prompt, type QueryHandler} from './prompt.js';

type Props = {query: string; onQuery: QueryHandler; width: number};

const MESSAGE_MS = {bright: 4000, whole: 8000};
const ALWAYS_SHOWN = ['help', 'quit'];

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
	return <StyledLines width={width} lines={[[faded === message ? dim(message.text) : bold(message.text)]]} />;
}

/** As many labelled keys as fit, with help and quit at the end in any case. */
function hintsLine(bindings: readonly Binding[], width: number): Line {
	const isReachable = (binding: Binding) =>
		bindings.find(each => each.keys.includes(binding.keys[0] ?? '')) === binding;
	const labelled = bindings.filter(each => each.label && isReachable(each));
	const hint = (binding: Binding): Line => [colored('cyan', keysOf(binding)[0] ?? ''), dim(` ${binding.label}`)];
	const draw = (shown: Binding[]) => joinLines(shown.map(hint), plain(width < 90 ? '  ' : '   '));
	const last = labelled.filter(each => ALWAYS_SHOWN.includes(each.action));
	const first: Binding[] = [];
	for (const binding of labelled.filter(each => !last.includes(each))) {
		if (lineWidth(draw([...first, binding, ...last])) <= width) first.push(binding);
	}
	return draw([...first, ...last]);
}

function KeyHints({query, width}: {query: string; width: number}): ReactElement {
	const {overlay} = useScreen();
	const bindings = useContext(BindingsContext).filter(each => !overlay || each.scope !== 'any');
	const filter = query && !overlay ? clip([colored('yellow', `/${query}`)], width / 3) : [];
	const hints = hintsLine(bindings, width - lineWidth(filter) - 2);
	return <StyledLines width={width} lines={[joinLines([filter, hints], plain('  '))]} />;
}

export function Footer({query, onQuery, width}: Props): ReactElement {
	const {prompt, message} = useScreen();
	let content = <KeyHints query={query} width={width - 2} />;
	if (prompt !== undefined) content = <Prompt text={prompt} onQuery={onQuery} width={width - 2} />;
	else if (message) content = <Message message={message} width={width - 2} />;
	return <Box paddingX={1}>{content}</Box>;
}
