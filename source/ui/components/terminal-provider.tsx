/** Gives components the terminal, and keeps React and Ink in step with the keys. */
import {Box, type DOMElement} from 'ink';
import {type ReactElement, type ReactNode, useLayoutEffect, useRef, useState, useSyncExternalStore} from 'react';
import {TerminalContext, type TerminalServices} from '../hooks/use-terminal.js';
import {createStore} from '../state/store.js';

type Props = Omit<TerminalServices, 'onLayout'> & {children: ReactNode};

export function TerminalProvider({children, ...given}: Props): ReactElement {
	const box = useRef<DOMElement>(null);
	const [layouts] = useState(() => createStore(0));
	const [services] = useState({...given, onLayout: layouts.subscribe});
	const {inputs} = services;
	// A change in a store has React render at once, and all that the key has changed with it.
	useSyncExternalStore(inputs.renders.subscribe, inputs.renders.get);

	// Ink makes a frame at each commit, which is most of a key's cost. Here it waits until the boxes have been
	// measured, and the keys that were typed ahead have been handled.
	useLayoutEffect(() => {
		const root = box.current?.parentNode;
		const makeFrame = root?.onRender;
		if (!root || !makeFrame) return;
		let due: NodeJS.Immediate | undefined;
		const frameWhenDone = () => {
			due = inputs.hasKeyReady ? setImmediate(frameWhenDone) : undefined;
			if (!due) makeFrame();
		};
		root.onRender = () => {
			queueMicrotask(() => layouts.set(layouts.get() + 1));
			due ??= setImmediate(frameWhenDone);
		};
	}, [inputs, layouts]);

	return (
		<TerminalContext value={services}>
			<Box ref={box} flexDirection="column">
				{children}
			</Box>
		</TerminalContext>
	);
}
