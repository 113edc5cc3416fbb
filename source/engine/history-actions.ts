import {readNames} from '../agents/authors/name-tracker.js';
import type {Recorder} from '../history/recorder/create-recorder.js';
import {type HistoryActions, STORE_CALLS, type StoreCalls} from '../model/actions.js';
import type {TranscriptSource} from '../model/agent-events.js';
import type {Remote} from '../system/remote.js';
import {turnAt} from '../turns/turn-at.js';

export function historyActions(recorder: Remote<Recorder>, transcripts: TranscriptSource): HistoryActions {
	return {
		...(Object.fromEntries(STORE_CALLS.map(name => [name, recorder[name]])) as Remote<StoreCalls>),
		latestTurn: sessionId => turnAt(Number.POSITIVE_INFINITY, sessionId, transcripts, recorder),
		agentNames: sessionIds => readNames(transcripts, sessionIds),
	};
}
