/** What the app and `browse` share: a header over the panes over the footer, the help, and the keys that go with them. */
import {Box, Text} from 'ink';
import {type ReactElement, type ReactNode, useMemo} from 'react';
import {BindingsContext} from '../hooks/use-keys.js';
import {useTerminalSize} from '../hooks/use-terminal.js';
import {type Binding, bindingsIn, type FooterHints, HINTS, type KeyScope} from '../keys.js';
import {useScreen} from '../state/screen-state.js';
import {Footer, messageLines} from './footer.js';
import {Help} from './help.js';
import {Layout, type ListSlot, type ScreenRoom} from './layout.js';
import {promptLines, type QueryHandler} from './prompt.js';
import {ScreenKeys} from './screen-keys.js';

const SMALLEST = {columns: 30, rows: 8};

interface Props {
	hasProject: boolean;
	header: ReactNode;
	lists: readonly ListSlot[];
	/** The state of the active list. */
	active: {keyScope: Exclude<KeyScope, 'any'>; hints?: FooterHints; query: string; setQuery: QueryHandler};
	detail: ReactNode;
	menu?: ReactNode;
	/** Takes the place of all the panes. */
	wholeScreen?(room: ScreenRoom): ReactNode;
	beforeQuit?(): Promise<unknown>;
	/** Components that only take keys. */
	children?: ReactNode;
}

/** While text is typed, no key is bound. */
function useBindings(listScope: KeyScope, hasProject: boolean): Binding[] {
	const {overlay, prompt} = useScreen();
	const isTyping = prompt !== undefined || overlay?.kind === 'help';
	const scope = overlay ? 'menu' : listScope;
	return useMemo(() => (isTyping ? [] : bindingsIn(scope, hasProject)), [isTyping, scope, hasProject]);
}

export function Screen(props: Props): ReactElement {
	const {hasProject, header, lists, active, detail, menu, wholeScreen, beforeQuit, children} = props;
	const {columns, rows} = useTerminalSize();
	const {overlay, prompt, question, message} = useScreen();
	const fits = columns >= SMALLEST.columns && rows >= SMALLEST.rows;
	const footerRows = prompt === undefined ? 1 : promptLines(prompt, question, columns - 2).length;
	const lentRows = prompt === undefined && message ? messageLines(message.text, columns - 2).length - 1 : 0;
	const room = {
		columns,
		rows: Math.max(3, rows - 1 - footerRows - lentRows),
		overlay: overlay?.kind === 'help' ? <Help scope={active.keyScope} hasProject={hasProject} /> : menu,
	};
	const hints = active.hints ?? HINTS[active.keyScope];
	return (
		<BindingsContext value={useBindings(active.keyScope, hasProject)}>
			<ScreenKeys panes={[...lists.map(({name}) => name), 'detail']} beforeQuit={beforeQuit} />
			{children}
			<Box flexDirection="column" width={columns} height={rows}>
				<Box paddingX={1} flexShrink={0}>
					{fits ? header : <Text>{`Too small: needs ${SMALLEST.columns}x${SMALLEST.rows}`}</Text>}
				</Box>
				<Layout
					{...room}
					overlay={wholeScreen ? undefined : room.overlay}
					isShown={fits && !wholeScreen}
					lentRows={lentRows}
					lists={lists}
					detail={detail}
				/>
				{wholeScreen?.({...room, isShown: fits})}
				<Box display={fits ? 'flex' : 'none'} flexShrink={0}>
					<Footer width={columns} hints={hints} query={active.query} onQuery={active.setQuery} />
				</Box>
			</Box>
		</BindingsContext>
	);
}
