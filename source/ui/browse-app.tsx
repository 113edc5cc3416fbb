/** The transcript browser alone, with no server and no history. */
import {useApp} from 'ink';
import {type ReactElement, useEffect} from 'react';
import type {StartBrowser} from '../model/transcript-browser.js';
import {StyledLines} from './components/lines.js';
import {Screen} from './components/screen.js';
import {useTerminalSize, useTerminalTitle} from './hooks/use-terminal.js';
import {SessionsDetail, SessionsPane} from './sessions/sessions-pane.js';
import {SessionsProvider, useSessions} from './sessions/sessions-state.js';
import {ScreenProvider} from './state/screen-state.js';
import {clipPath, homeRelative} from './text/fit.js';
import {bold, dim} from './text/line.js';

interface Props {
	startBrowser: StartBrowser;
	root: string;
	/** A session's id or a path, to open at once. */
	target: string | undefined;
}

function BrowseScreen({root, target}: Props): ReactElement {
	const sessions = useSessions();
	const {openNamed} = sessions;
	const {exit} = useApp();
	const width = useTerminalSize().columns - 2;
	useTerminalTitle('sidelight browse');
	useEffect(() => {
		if (target !== undefined) openNamed(target).catch(exit);
	}, [target, openNamed, exit]);

	const header = [bold('sidelight'), dim(` browse ${clipPath(target ?? homeRelative(root), width - 17)}`)];
	return (
		<Screen
			hasProject={false}
			header={<StyledLines width={width} lines={[header]} />}
			lists={[{name: 'sessions', wantedRows: sessions.wantedRows, pane: <SessionsPane />}]}
			active={sessions}
			detail={<SessionsDetail />}
		/>
	);
}

export function BrowseApp(props: Props): ReactElement {
	return (
		<ScreenProvider firstList="sessions">
			<SessionsProvider startBrowser={props.startBrowser}>
				<BrowseScreen {...props} />
			</SessionsProvider>
		</ScreenProvider>
	);
}
