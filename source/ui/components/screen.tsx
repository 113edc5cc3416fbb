/** What the app and `browse` share: a header over the panes over the footer, the help, and the keys that go with them. */
import {Box, Text} from 'ink';
import {type ReactElement, type ReactNode, useMemo} from 'react';
import {BindingsContext} from '../hooks/use-keys.js';
import {useTerminalSize} from '../hooks/use-terminal.js';
import {type Binding, bindingsIn, type KeyScope} from '../keys.js';
import {useScreen} from '../state/screen-state.js';
import {Footer} from './footer.js';
import {Help} from './help.js';
import {Layout, type ListSlot} from './layout.js';
import type {QueryHandler} from './prompt.js';
import {ScreenKeys} from './screen-keys.js';

const SMALLEST = {columns: 30, rows: 8};

interface Props {
	hasProject: boolean;
	header: ReactNode;
	lists: readonly ListSlot[];
	/** The state of the active list. */
	active: {keyScope: KeyScope; query: string; setQuery: QueryHandler};
	detail: ReactNode;
	menu?: ReactNode;
	/** Components that only take keys. */
	children?: ReactNode;
}

function useBindings(listScope: KeyScope, hasProject: boolean): Binding[] {
	const {overlay, isDetailFocused, prompt} = useScreen();
	const isTyping = prompt !== undefined;
	return useMemo(() => {
		if (isTyping) return [];
		if (overlay) return bindingsIn([overlay.kind === 'help' ? 'detail' : 'menu', 'any'], hasProject);
		return bindingsIn(isDetailFocused ? ['detail', listScope, 'any'] : [listScope, 'any'], hasProject);
	}, [isTyping, overlay, isDetailFocused, listScope, hasProject]);
}

export function Screen({hasProject, header, lists, active, detail, menu, children}: Props): ReactElement {
	const {columns, rows} = useTerminalSize();
	const {overlay} = useScreen();
	const fits = columns >= SMALLEST.columns && rows >= SMALLEST.rows;
	return (
		<BindingsContext value={useBindings(active.keyScope, hasProject)}>
			<ScreenKeys panes={[...lists.map(({name}) => name), 'detail']} />
			{children}
			<Box flexDirection="column" width={columns} height={rows}>
				<Box paddingX={1}>
					{fits ? header : <Text>{`Too small: needs ${SMALLEST.columns}x${SMALLEST.rows}`}</Text>}
				</Box>
				<Layout
					columns={columns}
					rows={rows - 2}
					isShown={fits}
					lists={lists}
					detail={detail}
					overlay={overlay?.kind === 'help' ? <Help scope={active.keyScope} hasProject={hasProject} /> : menu}
				/>
				<Box display={fits ? 'flex' : 'none'}>
					<Footer width={columns} query={active.query} onQuery={active.setQuery} />
				</Box>
			</Box>
		</BindingsContext>
	);
}
