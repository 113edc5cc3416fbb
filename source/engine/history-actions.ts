import {readNames} from '../agents/authors/name-tracker.js';
import type {Recorder} from '../history/recorder/create-recorder.js';
import {type HistoryActions, STORE_CALLS, type StoreCalls} from '../model/actions.js';
import type {TranscriptSource} from '../model/agent-events.js';
import type {CommentActions} from '../model/comments.js';
import type {Edit} from '../model/edits.js';
import type {Remote} from '../system/remote.js';
import {turnAt} from '../turns/turn-at.js';
import type {Standing} from '../turns/verdicts/verdicts.js';

interface Present extends Pick<HistoryActions, 'concerns'> {
	comments: CommentActions;
	/** The whole log, which a running engine holds already. */
	log(): Promise<readonly Edit[]>;
	standing(limitMs: number): Promise<Standing>;
}

/** Most commands need nothing that reads code or a runner's output, so that is loaded on demand. */
export function historyActions(
	recorder: Remote<Recorder>,
	transcripts: TranscriptSource,
	present: Present,
): HistoryActions {
	return {
		...(Object.fromEntries(STORE_CALLS.map(name => [name, recorder[name]])) as Remote<StoreCalls>),
		...present.comments,
		latestTurn: sessionId => turnAt(Number.POSITIVE_INFINITY, sessionId, transcripts, recorder),
		agentNames: sessionIds => readNames(transcripts, sessionIds),
		concerns: present.concerns,
		async verdicts(choice, limitMs) {
			const {readVerdicts} = await import('../turns/verdicts/verdicts.js');
			return readVerdicts(choice, await present.standing(limitMs), present.log, recorder, transcripts);
		},
		why: async request =>
			(await import('../turns/why/why.js')).explainLine(request, present.log, recorder, transcripts),
		async noteCulprit(editIds, command, output) {
			const {failingNamesIn} = await import('../turns/failing-tests.js');
			await recorder.saveCulprit({editIds, command, tests: failingNamesIn(output)});
		},
	};
}
