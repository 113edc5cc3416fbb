import {useApp} from 'ink';
import {type KeyHandlers, useKeys} from '../hooks/use-keys.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {type PaneName, useScreen} from '../state/screen-state.js';

/** The keys that belong to no one pane. `panes` are in the order of their numbers. */
export function ScreenKeys({
	panes,
	beforeQuit,
}: {
	panes: readonly PaneName[];
	beforeQuit?(): Promise<unknown>;
}): null {
	const screen = useScreen();
	const {terminal, suspend} = useTerminal();
	const {exit} = useApp();
	const {overlay, closeOverlay} = screen;
	const focused = panes.indexOf(screen.isDetailFocused ? 'detail' : screen.activeList);
	const focusAt = (index: number) => screen.focus(panes.at(index) ?? 'detail');
	const quit = () => (beforeQuit ? beforeQuit().finally(exit) : exit());

	useKeys({
		suspend,
		repaint: () => terminal.invalidate(),
		quit: key => (overlay && key === 'q' ? closeOverlay() : quit()),
	});
	useKeys({back: closeOverlay}, overlay !== undefined);
	const paneKeys: KeyHandlers = {
		focus: key => focusAt(Number(key) - 1),
		'next-pane': () => focusAt((focused + 1) % panes.length),
		'previous-pane': () => focusAt(Math.max(focused, 0) - 1),
		back: () => screen.isDetailFocused && screen.focus(screen.activeList),
		zoom: screen.toggleZoom,
		help: () => screen.openOverlay({kind: 'help'}),
		filter: screen.askQuery,
	};
	useKeys(paneKeys, overlay === undefined);
	return null;
}
