import type {ReactElement} from 'react';
import {movementKeys, useKeys} from '../hooks/use-keys.js';
import {useScroll} from '../hooks/use-scroll.js';
import {useScreen} from '../state/screen-state.js';
import type {Line} from '../text/line.js';
import {Pane} from './pane.js';
import {usePaneRoom, useWheel} from './pane-box.js';

interface Props {
	/** Scrolling starts over when this changes. */
	id: string;
	title: string;
	/** Already wrapped. */
	lines: readonly Line[];
}

/** Scrolls what a list says of its selection. */
export function DetailPane({id, title, lines}: Props): ReactElement {
	const {height, isFocused} = usePaneRoom();
	const {overlay} = useScreen();
	const scroll = useScroll(id, lines, height, !overlay);
	useKeys(movementKeys(height, scroll.by), isFocused);
	useWheel(scroll.step, overlay ? 'nowhere' : 'here');
	return <Pane title={title || 'Detail'} lines={scroll.lines} position={scroll.position} />;
}
