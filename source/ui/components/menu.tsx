import {Text} from 'ink';
import SelectInput, {type IndicatorProps, type ItemProps} from 'ink-select-input';
import {type ReactElement, useMemo} from 'react';
import {clamp} from '../../system/clamp.js';
import {movementKeys, useKeys} from '../hooks/use-keys.js';
import {dim, type Line} from '../text/line.js';
import {StyledLines} from './lines.js';
import {Pane} from './pane.js';
import {usePaneRoom} from './pane-box.js';
import {useScroll} from './use-scroll.js';

interface Props<Choice> {
	title: string;
	choices: readonly Choice[];
	highlighted: Choice;
	/** What the highlighted choice would do. Scrolling starts over with another choice or `previewId`. */
	preview: readonly Line[];
	previewId?: string;
	/** A line of the preview to bring into view. */
	markedLine?: number;
	onHighlight(choice: Choice): void;
	onEnter(): unknown;
}

const Indicator = ({isSelected}: IndicatorProps): ReactElement => (
	<Text bold color="cyan">
		{isSelected ? '› ' : '  '}
	</Text>
);

const Item = ({label, isSelected}: ItemProps): ReactElement => (
	<StyledLines width={usePaneRoom().width} lines={[[{text: label, bold: isSelected}]]} />
);

/** A short list of choices over a preview of the highlighted one. */
export function Menu<Choice extends {label: string}>(props: Props<Choice>): ReactElement {
	const {title, choices, highlighted, preview, previewId, markedLine = 0, onHighlight, onEnter} = props;
	const {width, height, isShown} = usePaneRoom();
	// SelectInput goes back to the top when a value changes, so the values are only places.
	const items = useMemo(() => choices.map(({label}, at) => ({key: `${at}`, label, value: at})), [choices]);
	const limit = clamp(Math.floor(height / 3), 1, choices.length);
	const previewHeight = height - limit - 1;
	const start = Math.max(0, markedLine + 2 - previewHeight);
	const scroll = useScroll(
		`${choices.indexOf(highlighted)} ${previewId} ${markedLine}`,
		preview,
		previewHeight,
		start,
	);
	const {up: _up, down: _down, ...pagingKeys} = movementKeys(previewHeight, scroll.by);
	// Not SelectInput's onSelect, which a digit also fires, and for a choice that has had no preview.
	useKeys({...pagingKeys, enter: onEnter}, isShown);

	return (
		<Pane title={title} lines={[[dim('─'.repeat(width))], ...scroll.lines]} position={scroll.position}>
			<SelectInput
				// SelectInput loses its place when its limit changes, so it then starts afresh from ours.
				key={limit}
				initialIndex={choices.indexOf(highlighted)}
				limit={limit}
				items={items}
				isFocused={isShown}
				indicatorComponent={Indicator}
				itemComponent={Item}
				onHighlight={item => onHighlight(choices[item.value] as Choice)}
			/>
		</Pane>
	);
}
