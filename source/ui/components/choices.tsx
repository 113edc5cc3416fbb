import {type ReactElement, useState} from 'react';
import type {Line} from '../text/line.js';
import {Menu} from './menu.js';

export interface MenuAction {
	label: string;
	act(): unknown;
	/** In place of the menu's own. */
	preview?: readonly Line[];
}

interface Props {
	title: string;
	choices: readonly MenuAction[];
	preview?: readonly Line[];
}

/** A menu whose choices each do something. */
export function Choices({title, choices, preview = []}: Props): ReactElement {
	const [at, setAt] = useState(0);
	const highlighted = choices[Math.min(at, choices.length - 1)] as MenuAction;
	return (
		<Menu
			// The menu keeps its place by index, so it starts afresh from ours when a choice comes or goes.
			key={choices.length}
			{...{title, choices, highlighted}}
			preview={highlighted.preview ?? preview}
			onHighlight={choice => setAt(choices.indexOf(choice))}
			onEnter={highlighted.act}
		/>
	);
}
