import type {Remote} from '../base/remote.js';
import {type HistoryActions, STORE_CALLS, type StoreCalls} from './api/actions.js';
import type {TranscriptSource} from './api/agent-events.js';
import {readNames} from './authors/name-tracker.js';
import {turnAt} from './authors/turns.js';
import type {Recorder} from './recorder/create-recorder.js';

export function historyActions(recorder: Remote<Recorder>, transcripts: TranscriptSource): HistoryActions {
	return {
		...(Object.fromEntries(STORE_CALLS.map(name => [name, recorder[name]])) as Remote<StoreCalls>),
		latestTurn: sessionId => turnAt(Number.POSITIVE_INFINITY, sessionId, transcripts, recorder.note),
		agentNames: sessionIds => readNames(transcripts, sessionIds),
	};
}
