/** The app: three lists over a repository's working trees, beside them the recent turns or a list's detail, and the review. */
import type {ReactElement} from 'react';
import type {RepositoryApi} from '../model/repository.js';
import type {StartBrowser} from '../model/transcript-browser.js';
import {CommentsMenu} from './comments/comments-menu.js';
import {useCommenting} from './comments/use-commenting.js';
import {CommitKeys, CommitProvider, type Git} from './commit/commit-state.js';
import {StagedMenu} from './commit/staged-menu.js';
import type {ScreenRoom} from './components/layout.js';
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
import {ReviewScreen} from './review/review-screen.js';
import {ReviewProvider, useReview} from './review/review-state.js';
import {SessionsDetail, SessionsPane} from './sessions/sessions-pane.js';
import {SessionsProvider, useSessions} from './sessions/sessions-state.js';
import {ScreenProvider, useScreen} from './state/screen-state.js';
import {TreeProvider, useTree} from './state/tree-state.js';
import {BisectMenu} from './test-runs/bisect-menu.js';
import {BisectProvider, type RunBisect} from './test-runs/bisect-state.js';
import {TreeMenu} from './trees/tree-menu.js';
import {TurnsPane} from './turns/turns-pane.js';
import {SittingProvider, TurnsProvider, useTurns} from './turns/turns-state.js';
import type {LookRecord} from './turns/use-last-look.js';
import {UndoDetail} from './undo/undo-detail.js';
import {UndoMenu} from './undo/undo-menu.js';
import {UndoPane} from './undo/undo-pane.js';
import {UndoProvider, useUndo} from './undo/undo-state.js';
import {WhyMenu} from './why/why-menu.js';
import {WorkLinksProvider} from './work-links.js';

interface Props {
	repository: RepositoryApi;
	root: string;
	startBrowser: StartBrowser;
	hookSettings: HookInstaller;
	runBisect: RunBisect;
	git: Git;
	looks: LookRecord;
	bell: boolean;
}

const UNDO_COMPONENTS = {
	edits: {Pane: UndoPane, Detail: UndoDetail},
	past: {Pane: PastPane, Detail: PastDetail},
};

function OpenMenu(): ReactElement | null {
	const {overlay} = useScreen();
	switch (overlay?.kind) {
		case 'baseline':
			return <BaselineMenu />;
		case 'bisect':
			return <BisectMenu run={overlay.run} />;
		case 'trees':
			return <TreeMenu />;
		case 'comments':
			return <CommentsMenu />;
		case 'why':
			return <WhyMenu request={overlay.request} />;
		case 'staged':
			return <StagedMenu outcome={overlay.outcome} />;
		case 'undo':
		case 'redo':
			return <UndoMenu kind={overlay.kind} offered={overlay.choices} />;
		default:
			return null;
	}
}

const reviewScreen = (room: ScreenRoom): ReactElement => <ReviewScreen {...room} />;

function ProjectScreen({hookSettings}: Pick<Props, 'hookSettings'>): ReactElement {
	const {activeList} = useScreen();
	const {send} = useCommenting();
	const undoStates = {edits: useUndo(), past: usePast()};
	const undoView = undoStates.edits.view === 'past' ? 'past' : 'edits';
	const Undo = UNDO_COMPONENTS[undoView];
	const states = {
		diagnostics: useDiagnostics(),
		undo: undoStates[undoView],
		sessions: useSessions(),
		turns: useTurns(),
		review: useReview(),
	};
	const details = {diagnostics: DiagnosticsDetail, undo: Undo.Detail, sessions: SessionsDetail, turns: TurnsPane};
	const Detail = activeList === 'review' ? undefined : details[activeList];
	return (
		<Screen
			hasProject
			header={<Header hookSettings={hookSettings} />}
			lists={[
				{name: 'diagnostics', wantedRows: states.diagnostics.wantedRows, pane: <DiagnosticsPane />},
				{name: 'undo', wantedRows: states.undo.wantedRows, isForReading: undoView === 'past', pane: <Undo.Pane />},
				{name: 'sessions', wantedRows: states.sessions.wantedRows, pane: <SessionsPane />},
			]}
			active={states[activeList]}
			detail={Detail && <Detail />}
			menu={<OpenMenu />}
			wholeScreen={activeList === 'review' ? reviewScreen : undefined}
			beforeQuit={send}
		>
			<CrossPaneKeys />
			<CommitKeys />
		</Screen>
	);
}

/** Each tree numbers its own edits and problems, so no selection may outlast a switch of tree. */
function ShownTree({hookSettings}: Pick<Props, 'hookSettings'>): ReactElement {
	return (
		<DiagnosticsProvider key={useTree().root}>
			<UndoProvider>
				<TurnsProvider>
					<ReviewProvider>
						<PastProvider>
							<WorkLinksProvider>
								<ProjectScreen hookSettings={hookSettings} />
							</WorkLinksProvider>
						</PastProvider>
					</ReviewProvider>
				</TurnsProvider>
			</UndoProvider>
		</DiagnosticsProvider>
	);
}

/** Each list keeps its state in a provider, since its pane, its detail and the cross-pane keys all read it. */
export function App({
	repository,
	root,
	startBrowser,
	hookSettings,
	runBisect,
	git,
	looks,
	bell,
}: Props): ReactElement {
	return (
		<ScreenProvider firstList="diagnostics">
			<TreeProvider repository={repository} ownRoot={root}>
				<Alerts root={root} bell={bell} />
				<SittingProvider looks={looks}>
					<SessionsProvider startBrowser={startBrowser}>
						<BisectProvider runBisect={runBisect}>
							<CommitProvider git={git}>
								<ShownTree hookSettings={hookSettings} />
							</CommitProvider>
						</BisectProvider>
					</SessionsProvider>
				</SittingProvider>
			</TreeProvider>
		</ScreenProvider>
	);
}
