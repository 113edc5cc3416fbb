/** Arranges the lists and the detail: side by side in a wide window, else one above the other. */
import {Box} from 'ink';
import type {ReactElement, ReactNode} from 'react';
import {type ListName, type PaneName, useScreen} from '../state/screen-state.js';
import {PaneBox} from './pane-box.js';

const TITLES: Partial<Record<PaneName, string>> = {
	diagnostics: 'Diagnostics',
	undo: 'Undo',
	sessions: 'Sessions',
	detail: 'Detail',
};
const WIDE_COLUMNS = 100;
/** With fewer rows than these, only the active list shows, and then no detail below it. */
const LEAST_ROWS = {allListsBeside: 18, allListsAbove: 22, oneListAbove: 14};
/** How panes that could use more room share it. */
const WEIGHTS = {
	beside: {active: 9, other: 4, detail: 0},
	above: {active: 6, other: 2.5, detail: 6.5},
	aboveFocusedDetail: {active: 3, other: 1, detail: 12},
};

export interface ListSlot {
	name: ListName;
	/** How many rows it has to show. */
	wantedRows: number;
	/** Whether its detail is what matters, and gets the room of the other lists. */
	isForReading?: boolean;
	pane: ReactNode;
}

export interface ScreenRoom {
	columns: number;
	rows: number;
	isShown: boolean;
	/** The help or a menu, which takes the detail's place. */
	overlay: ReactNode;
}

interface Props extends ScreenRoom {
	lists: readonly ListSlot[];
	detail: ReactNode;
	/** A long message has taken these for a moment, which must not rearrange the panes. */
	lentRows?: number;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

export function Layout({columns, rows, isShown, lists, detail, overlay, lentRows = 0}: Props): ReactElement {
	const screen = useScreen();
	// What has no list of its own stands in the detail's place, and leaves the first list its room.
	const hasList = lists.some(({name}) => name === screen.activeList);
	const activeList = hasList ? screen.activeList : lists[0]?.name;
	const isDetailFocused = screen.isDetailFocused || !hasList;
	const usualRows = rows + lentRows;
	const isWide = columns >= WIDE_COLUMNS;
	const isCovered = screen.overlay !== undefined && (screen.overlay.kind === 'help' || !isWide);
	const showsOnePane = screen.isZoomed || isCovered || (!isWide && usualRows < LEAST_ROWS.oneListAbove);
	const showsDetail = !showsOnePane || isDetailFocused || screen.overlay !== undefined;
	const isReading = lists.some(({name, isForReading}) => name === activeList && isForReading);
	const hasRoomForAll = isWide
		? usualRows >= LEAST_ROWS.allListsBeside
		: usualRows >= LEAST_ROWS.allListsAbove && !isReading;
	const showsAllLists = !showsOnePane && hasRoomForAll;
	const showsActiveList = !showsOnePane || !showsDetail;
	const shown = lists.filter(({name}) => showsAllLists || (showsActiveList && name === activeList));
	const isStacked = !isWide && !showsOnePane;
	const isBeside = isWide && !showsOnePane;

	// A list that needs less than its share takes only what it needs, if another pane can use the rest.
	const stackedWeights = screen.isDetailFocused || isReading ? WEIGHTS.aboveFocusedDetail : WEIGHTS.above;
	const weights = isStacked ? stackedWeights : WEIGHTS.beside;
	const weightOf = ({name}: ListSlot) => (name === activeList ? weights.active : weights.other);
	const borderRows = isStacked ? 1 : 2;
	const contentRows = rows - shown.length * borderRows - (isStacked ? 2 : 0);
	const rowsPerWeight = contentRows / (sum(shown.map(weightOf)) + weights.detail);
	const isShort = (list: ListSlot) => list.wantedRows <= weightOf(list) * rowsPerWeight;
	const canRestBeUsed = isStacked || !shown.every(isShort);
	const flexOf = (list: ListSlot) =>
		isShort(list) && canRestBeUsed
			? {flexBasis: borderRows + list.wantedRows, flexGrow: 0}
			: {flexBasis: borderRows + 1, flexGrow: weightOf(list)};
	const total = (part: 'flexBasis' | 'flexGrow') => sum(shown.map(list => flexOf(list)[part]));
	const listsWidth = isReading
		? Math.min(64, Math.floor(columns * 0.38))
		: Math.min(96, Math.floor(columns * 0.48));
	const listsFlex = isBeside ? {width: listsWidth} : {flexBasis: total('flexBasis'), flexGrow: total('flexGrow')};
	const detailFlex = {flexBasis: 3, flexGrow: weights.detail || 1};

	const names: PaneName[] = [...lists.map(({name}) => name), 'detail'];
	const isHidden = (name: PaneName) => (name === 'detail' ? !showsDetail : !shown.some(list => list.name === name));
	const tabOf = (name: PaneName) => `${names.indexOf(name) + 1} ${TITLES[name]}`;
	const tabs = names.filter(isHidden).map(tabOf).join('  ');
	const focusOnClick = (name: PaneName) =>
		screen.overlay || screen.prompt !== undefined ? undefined : () => screen.focus(name);

	const direction = isBeside ? 'row' : 'column';
	return (
		<Box display={isShown ? 'flex' : 'none'} flexDirection={direction} height={rows} flexShrink={0}>
			<Box flexDirection="column" flexShrink={0} {...listsFlex}>
				{lists.map((list, index) => (
					<PaneBox
						key={list.name}
						number={index + 1}
						flex={flexOf(list)}
						isShown={isShown && shown.includes(list)}
						isFocused={list.name === activeList && !isDetailFocused && !screen.overlay}
						isJoined={isStacked && list !== shown[0]}
						hasBottom={!isStacked}
						tabs={tabs}
						onClick={focusOnClick(list.name)}
					>
						{list.pane}
					</PaneBox>
				))}
			</Box>
			<PaneBox
				number={hasList ? names.length : 0}
				flex={detailFlex}
				isShown={isShown && showsDetail && !screen.overlay}
				isFocused={isDetailFocused && !screen.overlay}
				isJoined={isStacked}
				hasBottom
				tabs={isBeside ? undefined : tabs}
				onClick={focusOnClick('detail')}
			>
				{detail}
			</PaneBox>
			{screen.overlay && overlay && (
				<PaneBox flex={detailFlex} isShown={isShown} isFocused isJoined={false} hasBottom>
					{overlay}
				</PaneBox>
			)}
		</Box>
	);
}
