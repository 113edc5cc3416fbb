import {createRecorder, type Recorder} from '../history/recorder/create-recorder.js';
import type {OpenOutcome} from '../history/recorder/types.js';
import type {TranscriptSource} from '../model/agent-events.js';
import type {Config} from '../model/config.js';
import type {ErrorMessage} from '../system/errors.js';
import {remote} from '../system/remote.js';
import {Comments} from '../turns/comments/comments.js';
import {historyActions} from './history-actions.js';
import {recorderOptions} from './recorder-options.js';

export type {OpenOutcome};

const stored = () => import('../turns/verdicts/stored-standing.js');

/** A project's history in this thread, for a command that finds no engine running. Nothing is watched or checked. */
export function localHistory(
	root: string,
	config: Config,
	transcripts: TranscriptSource,
	latestSession: () => string | undefined,
) {
	const errors = new Map<string, ErrorMessage>();
	const recorder = createRecorder(event => {
		if (event.kind === 'health') for (const error of event.errors) errors.set(error.cause, error);
	});
	const calls = remote<Recorder>(async (name, values) => Reflect.get(recorder, name)(...values));
	const comments = new Comments(root, calls, {latestSession});
	return {
		open: () => calls.open(recorderOptions(root, config)),
		close: calls.close,
		errors: () => [...errors.values()],
		actions: historyActions(calls, transcripts, {
			comments: comments.actions(() => comments.load()),
			concerns: async () => (await stored()).storedConcerns(calls),
			log: () => calls.edits(),
			async standing() {
				const {projectFiles} = await import('./project-files.js');
				return (await stored()).storedStanding(calls, () => projectFiles(root, config));
			},
		}),
	};
}
