/** The room that the layout gives one pane. Ink sizes the box, and the pane inside asks for the result. */
import {Box, type BoxProps, type DOMElement} from 'ink';
import {createContext, type ReactElement, type ReactNode, type RefObject, useContext, useMemo, useRef} from 'react';
import {useBoxSize} from '../hooks/use-box-size.js';
import {useTerminalInput} from '../hooks/use-terminal-input.js';
import {useScreen} from '../state/screen-state.js';
import {ErrorBoundary} from './error-boundary.js';

/** The borders, the cursor's column and a margin. */
export const FRAME_COLUMNS = 4;

interface Placement {
	/** The key that focuses the pane. */
	number?: number;
	/** Once shown, a pane stays mounted while hidden, so that it keeps its place and its keys. */
	isShown: boolean;
	isFocused: boolean;
	/** In a narrow window, neighbours share one line: the upper has no bottom and the lower is joined to it. */
	isJoined: boolean;
	hasBottom: boolean;
	/** Names the panes that are out of sight. */
	tabs?: string;
}

export interface PaneRoom extends Placement {
	/** What is left for the content. */
	width: number;
	height: number;
	box: RefObject<DOMElement | null>;
}

export const PaneRoomContext = createContext<PaneRoom | undefined>(undefined);

export function usePaneRoom(): PaneRoom {
	const room = useContext(PaneRoomContext);
	if (!room) throw new Error('A pane must be inside a PaneBox.');
	return room;
}

function isUnder(box: DOMElement | null, {x, y}: {x: number; y: number}): boolean {
	let left = 0;
	let top = 0;
	for (let node = box ?? undefined; node?.yogaNode; node = node.parentNode) {
		left += node.yogaNode.getComputedLeft();
		top += node.yogaNode.getComputedTop();
	}
	const {width = 0, height = 0} = box?.yogaNode?.getComputedLayout() ?? {};
	return x >= left && x < left + width && y >= top && y < top + height;
}

/** For the wheel over this pane. While the help or a menu is open, that gets it wherever the pointer is. */
export function useWheel(onTurn: (direction: number) => unknown): void {
	const {box, isShown, isFocused} = usePaneRoom();
	const {overlay} = useScreen();
	useTerminalInput(input => {
		if (input.kind !== 'wheel') return undefined;
		const isForThisPane = overlay ? isFocused : isUnder(box.current, input);
		return isForThisPane ? onTurn(input.direction === 'up' ? -1 : 1) : undefined;
	}, isShown);
}

interface Props extends Placement {
	flex: Pick<BoxProps, 'flexBasis' | 'flexGrow'>;
	onClick?(): void;
	children: ReactNode;
}

export function PaneBox(props: Props): ReactElement {
	const {number, isShown, isFocused, isJoined, hasBottom, tabs, flex, onClick, children} = props;
	const box = useRef<DOMElement>(null);
	const size = useBoxSize(box);
	const room = useMemo(() => {
		if (!size) return undefined;
		const width = size.width - FRAME_COLUMNS;
		const height = size.height - (hasBottom ? 2 : 1);
		return {number, isShown, isFocused, isJoined, hasBottom, tabs, width, height, box};
	}, [size, number, isShown, isFocused, isJoined, hasBottom, tabs]);
	useTerminalInput(input => {
		if (input.kind === 'click' && isUnder(box.current, input)) onClick?.();
	}, isShown);

	return (
		<Box ref={box} display={isShown ? 'flex' : 'none'} flexDirection="column" flexShrink={0} {...flex}>
			{room && (
				<PaneRoomContext value={room}>
					<ErrorBoundary width={room.width}>{children}</ErrorBoundary>
				</PaneRoomContext>
			)}
		</Box>
	);
}
