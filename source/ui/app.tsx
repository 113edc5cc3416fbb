/** The app: three lists over a repository's working trees, and the detail of whichever is active. */
import type {ReactElement} from 'react';
import type {RepositoryApi} from '../model/repository.js';
import type {StartBrowser} from '../model/transcript-browser.js';
import {Screen} from './components/screen.js';
import {CrossPaneKeys} from './cross-pane-keys.js';
import {BaselineMenu} from './diagnostics/baseline-menu.js';
import {DiagnosticsDetail} from './diagnostics/diagnostics-detail.js';
import {DiagnosticsPane} from './diagnostics/diagnostics-pane.js';
import {DiagnosticsProvider, useDiagnostics} from './diagnostics/diagnostics-state.js';
import {Alerts} from './header/alerts.js';
import {Header} from './header/header.js';
import type {HookInstaller} from './header/use-hook-state.js';
import {PastDetail} from './past/past-detail.js';
import {PastPane} from './past/past-pane.js';
import {PastProvider, usePast} from './past/past-state.js';
import {ReviewDetail} from './review/review-detail.js';
import {ReviewKeys} from './review/review-keys.js';
import {ReviewPane} from './review/review-pane.js';
import {ReviewProvider, useReview} from './review/review-state.js';
import {SessionsDetail, SessionsPane} from './sessions/sessions-pane.js';
import {SessionsProvider, useSessions} from './sessions/sessions-state.js';
import {ScreenProvider, useScreen} from './state/screen-state.js';
import {TreeProvider, useTree} from './state/tree-state.js';
import {BisectMenu} from './test-runs/bisect-menu.js';
import {BisectProvider, type RunBisect} from './test-runs/bisect-state.js';
import {TreeMenu} from './trees/tree-menu.js';
import {UndoDetail} from './undo/undo-detail.js';
import {UndoMenu} from './undo/undo-menu.js';
import {UndoPane} from './undo/undo-pane.js';
import {UndoProvider, useUndo} from './undo/undo-state.js';
import {WorkLinksProvider} from './work-links.js';

interface Props {
	repository: RepositoryApi;
	root: string;
	startBrowser: StartBrowser;
	hookSettings: HookInstaller;
	runBisect: RunBisect;
	bell: boolean;
}

const UNDO_COMPONENTS = {
	edits: {Pane: UndoPane, Detail: UndoDetail},
	review: {Pane: ReviewPane, Detail: ReviewDetail},
	past: {Pane: PastPane, Detail: PastDetail},
};

function OpenMenu(): ReactElement | null {
	const {overlay} = useScreen();
	if (overlay?.kind === 'baseline') return <BaselineMenu />;
	if (overlay?.kind === 'bisect') return <BisectMenu run={overlay.run} />;
	if (overlay?.kind === 'trees') return <TreeMenu />;
	return overlay && overlay.kind !== 'help' ? <UndoMenu kind={overlay.kind} choices={overlay.choices} /> : null;
}

function ProjectScreen({hookSettings}: Pick<Props, 'hookSettings'>): ReactElement {
	const {activeList} = useScreen();
	const undoStates = {edits: useUndo(), review: useReview(), past: usePast()};
	const {view} = undoStates.edits;
	const undoView = view === 'review' || view === 'past' ? view : 'edits';
	const Undo = UNDO_COMPONENTS[undoView];
	const states = {diagnostics: useDiagnostics(), undo: undoStates[undoView], sessions: useSessions()};
	const Detail = {diagnostics: DiagnosticsDetail, undo: Undo.Detail, sessions: SessionsDetail}[activeList];
	return (
		<Screen
			hasProject
			header={<Header hookSettings={hookSettings} />}
			lists={[
				{name: 'diagnostics', wantedRows: states.diagnostics.wantedRows, pane: <DiagnosticsPane />},
				{name: 'undo', wantedRows: states.undo.wantedRows, isForReading: undoView !== 'edits', pane: <Undo.Pane />},
				{name: 'sessions', wantedRows: states.sessions.wantedRows, pane: <SessionsPane />},
			]}
			active={states[activeList]}
			detail={<Detail />}
			menu={<OpenMenu />}
		>
			<CrossPaneKeys />
			{view === 'review' && <ReviewKeys />}
		</Screen>
	);
}

/** Each tree numbers its own edits and problems, so no selection may outlast a switch of tree. */
function ShownTree({hookSettings}: Pick<Props, 'hookSettings'>): ReactElement {
	return (
		<DiagnosticsProvider key={useTree().root}>
			<UndoProvider>
				<ReviewProvider>
					<PastProvider>
						<WorkLinksProvider>
							<ProjectScreen hookSettings={hookSettings} />
						</WorkLinksProvider>
					</PastProvider>
				</ReviewProvider>
			</UndoProvider>
		</DiagnosticsProvider>
	);
}

/** Each list keeps its state in a provider, since its pane, its detail and the cross-pane keys all read it. */
export function App({repository, root, startBrowser, hookSettings, runBisect, bell}: Props): ReactElement {
	return (
		<ScreenProvider firstList="diagnostics">
			<TreeProvider repository={repository} ownRoot={root}>
				<Alerts root={root} bell={bell} />
				<SessionsProvider startBrowser={startBrowser}>
					<BisectProvider runBisect={runBisect}>
						<ShownTree hookSettings={hookSettings} />
					</BisectProvider>
				</SessionsProvider>
			</TreeProvider>
		</ScreenProvider>
	);
}
