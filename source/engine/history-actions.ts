import type {Remote} from '../base/remote.js';
import type {HistoryActions} from './api/actions.js';
import type {TranscriptSource} from './api/agent-events.js';
import {readNames} from './authors/name-tracker.js';
import {turnAt} from './authors/turns.js';
import type {Recorder} from './recorder/create-recorder.js';

export function historyActions(recorder: Remote<Recorder>, transcripts: TranscriptSource): HistoryActions {
	const {edits, diff, patch, plan, apply, busyFiles, forget, recoverInto, report, note} = recorder;
	return {
		...{edits, diff, patch, plan, apply, busyFiles, forget, recoverInto, report},
		latestTurn: sessionId => turnAt(Number.POSITIVE_INFINITY, sessionId, transcripts, note),
		agentNames: sessionIds => readNames(transcripts, sessionIds),
	};
}
