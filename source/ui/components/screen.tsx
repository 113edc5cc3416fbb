import {Box} from 'ink';
import type {ReactElement} from 'react';
import type {Block, View} from '../frame/compose.js';
import {MenuBox, type MenuListener} from './menu-box.js';
import {Rows} from './rows.js';

export function Screen({view, listener}: {view: View; listener: MenuListener}): ReactElement {
	const box = ({menu, ...block}: Block, place: number) =>
		menu ? (
			<MenuBox key={`menu ${menu.id}`} block={{...block, menu}} listener={listener} />
		) : (
			<Rows key={place} {...block} />
		);
	const column = (blocks: readonly Block[], place: number) => (
		<Box key={place} flexDirection="column" flexShrink={0}>
			{blocks.map(box)}
		</Box>
	);
	return (
		<Box flexDirection="column" width={view.width}>
			<Rows width={view.width} rows={[view.header]} />
			<Box>{view.columns.map(column)}</Box>
			<Rows width={view.width} rows={[view.footer]} />
		</Box>
	);
}
