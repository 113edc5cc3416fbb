/** The app: three lists over a repository's working trees, and the detail of whichever is active. */
import type {ReactElement} from 'react';
import type {RepositoryApi} from '../engine/api/repository.js';
import {Screen} from './components/screen.js';
import {CrossPaneKeys} from './cross-pane-keys.js';
import {BaselineMenu} from './diagnostics/baseline-menu.js';
import {DiagnosticsDetail} from './diagnostics/diagnostics-detail.js';
import {DiagnosticsPane} from './diagnostics/diagnostics-pane.js';
import {DiagnosticsProvider, useDiagnostics} from './diagnostics/diagnostics-state.js';
import {Alerts} from './header/alerts.js';
import {Header} from './header/header.js';
import type {HookSettings} from './header/use-hook-state.js';
import {SessionsDetail, SessionsPane} from './sessions/sessions-pane.js';
import {SessionsProvider, useSessions} from './sessions/sessions-state.js';
import {ScreenProvider, useScreen} from './state/screen-state.js';
import {TreeProvider, useTree} from './state/tree-state.js';
import {TreeMenu} from './trees/tree-menu.js';
import {UndoDetail} from './undo/undo-detail.js';
import {UndoMenu} from './undo/undo-menu.js';
import {UndoPane} from './undo/undo-pane.js';
import {UndoProvider, useUndo} from './undo/undo-state.js';
import {WorkLinksProvider} from './work-links.js';

interface Props {
	repository: RepositoryApi;
	root: string;
	claudeDir: string;
	hookSettings: HookSettings;
	bell: boolean;
}

const DETAILS = {diagnostics: DiagnosticsDetail, undo: UndoDetail, sessions: SessionsDetail};

function OpenMenu(): ReactElement | null {
	const {overlay} = useScreen();
	if (overlay?.kind === 'baseline') return <BaselineMenu />;
	if (overlay?.kind === 'trees') return <TreeMenu />;
	return overlay && overlay.kind !== 'help' ? <UndoMenu kind={overlay.kind} choices={overlay.choices} /> : null;
}

function ProjectScreen({hookSettings}: Pick<Props, 'hookSettings'>): ReactElement {
	const {activeList} = useScreen();
	const states = {diagnostics: useDiagnostics(), undo: useUndo(), sessions: useSessions()};
	const Detail = DETAILS[activeList];
	return (
		<Screen
			hasProject
			header={<Header hookSettings={hookSettings} />}
			lists={[
				{name: 'diagnostics', wantedRows: states.diagnostics.wantedRows, pane: <DiagnosticsPane />},
				{name: 'undo', wantedRows: states.undo.wantedRows, pane: <UndoPane />},
				{name: 'sessions', wantedRows: states.sessions.wantedRows, pane: <SessionsPane />},
			]}
			active={states[activeList]}
			detail={<Detail />}
			menu={<OpenMenu />}
		>
			<CrossPaneKeys />
		</Screen>
	);
}

/** Each tree numbers its own edits and problems, so no selection may outlast a switch of tree. */
function ShownTree({hookSettings}: Pick<Props, 'hookSettings'>): ReactElement {
	return (
		<DiagnosticsProvider key={useTree().root}>
			<UndoProvider>
				<WorkLinksProvider>
					<ProjectScreen hookSettings={hookSettings} />
				</WorkLinksProvider>
			</UndoProvider>
		</DiagnosticsProvider>
	);
}

/** Each list keeps its state in a provider, since its pane, its detail and the cross-pane keys all read it. */
export function App({repository, root, claudeDir, hookSettings, bell}: Props): ReactElement {
	return (
		<ScreenProvider firstList="diagnostics">
			<TreeProvider repository={repository} ownRoot={root}>
				<Alerts root={root} bell={bell} />
				<SessionsProvider claudeDir={claudeDir} root={root}>
					<ShownTree hookSettings={hookSettings} />
				</SessionsProvider>
			</TreeProvider>
		</ScreenProvider>
	);
}
