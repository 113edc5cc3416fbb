/** The Sessions pane and its detail: those of the open transcript, or else those of the list of sessions. */
import {memo, type ReactElement} from 'react';
import {Pane} from '../components/pane.js';
import {dim} from '../text/line.js';
import {SessionDetail} from './session-detail.js';
import {SessionList} from './session-list.js';
import {useSessions} from './sessions-state.js';
import {TranscriptDetail} from './transcript-detail.js';
import {TranscriptList} from './transcript-list.js';

export const SessionsPane = memo(function SessionsPane(): ReactElement {
	const {view, isOpening} = useSessions();
	if (view) return <TranscriptList view={view} />;
	return isOpening ? <Pane title="Sessions" lines={[[dim('Opening…')]]} /> : <SessionList />;
});

export const SessionsDetail = memo(function SessionsDetail(): ReactElement {
	const {view, isOpening} = useSessions();
	if (view) return <TranscriptDetail view={view} />;
	return isOpening ? <Pane title="Step" lines={[]} /> : <SessionDetail />;
});
