import {Box} from 'ink';
import SelectInput from 'ink-select-input';
import type {ReactElement} from 'react';
import type {Block} from '../frame/compose.js';
import {Rows} from './rows.js';

export interface MenuListener {
	onHighlight(index: number): void;
	onSelect(): void;
}

const NoIndicator = (): null => null;

export function MenuBox({
	block: {width, rows, menu},
	listener,
}: {
	block: Required<Block>;
	listener: MenuListener;
}): ReactElement {
	const Item = ({label, isSelected}: {label: string; isSelected?: boolean}) => (
		<Rows width={width} rows={[menu.items[Number(label)]?.[isSelected ? 'selected' : 'plain'] ?? '']} />
	);
	return (
		<Box flexDirection="column" flexShrink={0}>
			<Rows width={width} rows={rows.slice(0, 1)} />
			<SelectInput
				items={menu.items.map((_, index) => ({label: String(index), value: index}))}
				limit={menu.limit}
				indicatorComponent={NoIndicator}
				itemComponent={Item}
				onHighlight={item => listener.onHighlight(item.value)}
				onSelect={() => listener.onSelect()}
			/>
			<Rows width={width} rows={rows.slice(1 + menu.limit)} />
		</Box>
	);
}
