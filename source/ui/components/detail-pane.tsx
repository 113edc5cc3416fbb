import type {ReactElement} from 'react';
import {movementKeys, useKeys} from '../hooks/use-keys.js';
import type {Line} from '../text/line.js';
import {noteLines} from '../text/wrap.js';
import {Pane} from './pane.js';
import {usePaneRoom} from './pane-box.js';
import {useScroll} from './use-scroll.js';

interface Props {
	/** Scrolling starts over when this changes. */
	id: string;
	title: string;
	/** Already wrapped, or a note that says why there are none. */
	lines: readonly Line[] | string;
}

/** Scrolls text: what a list says of its selection, or the help. */
export function DetailPane({id, title, lines}: Props): ReactElement {
	const {width, height, isFocused} = usePaneRoom();
	const scroll = useScroll(id, typeof lines === 'string' ? noteLines(lines, width) : lines, height);
	useKeys(movementKeys(height, scroll.by), isFocused);
	return <Pane title={title || 'Detail'} lines={scroll.lines} position={scroll.position} />;
}
