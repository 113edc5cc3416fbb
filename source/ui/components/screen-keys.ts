import {useApp} from 'ink';
import {type KeyHandlers, useKeys} from '../hooks/use-keys.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {type PaneName, useScreen} from '../state/screen-state.js';

/** The keys that belong to no one pane. `panes` are in the order of their numbers. */
export function ScreenKeys({panes}: {panes: readonly PaneName[]}): null {
	const screen = useScreen();
	const {terminal, suspend} = useTerminal();
	const {exit} = useApp();
	const {overlay, closeOverlay} = screen;
	const focused = panes.indexOf(screen.isDetailFocused ? 'detail' : screen.activeList);
	const focusAt = (index: number) => screen.focus(panes.at(index) ?? 'detail');

	useKeys({
		suspend,
		repaint: () => terminal.invalidate(),
		quit: key => (overlay && key === 'q' ? closeOverlay() : exit()),
	});
	useKeys({back: closeOverlay, help: closeOverlay}, overlay !== undefined);
	const paneKeys: KeyHandlers = {
		focus: key => focusAt(Number(key) - 1),
		'next-pane': () => focusAt((focused + 1) % panes.length),
		'previous-pane': () => focusAt(focused - 1),
		back: () => screen.focus(screen.activeList),
		zoom: screen.toggleZoom,
		help: () => screen.openOverlay({kind: 'help'}),
		query: screen.askQuery,
	};
	useKeys(paneKeys, overlay === undefined);
	return null;
}
