import {remote} from '../../base/remote.js';
import type {Trouble} from '../../base/trouble.js';
import {historyActions} from '../history-actions.js';
import {createRecorder, type Recorder} from '../recorder/create-recorder.js';
import type {OpenOutcome} from '../recorder/types.js';
import {recorderOptions} from '../recorder-options.js';
import type {TranscriptSource} from './agent-events.js';
import type {Config} from './config.js';

export type {OpenOutcome};

/** A project's history in this thread, for a command that finds no engine running. Nothing is watched or checked. */
export function localHistory(root: string, config: Config, transcripts: TranscriptSource) {
	const troubles = new Map<string, Trouble>();
	const recorder = createRecorder(event => {
		if (event.kind === 'health') for (const trouble of event.troubles) troubles.set(trouble.cause, trouble);
	});
	const calls = remote<Recorder>(async (name, values) => Reflect.get(recorder, name)(...values));
	return {
		open: () => calls.open(recorderOptions(root, config)),
		close: calls.close,
		troubles: () => [...troubles.values()],
		actions: historyActions(calls, transcripts),
	};
}
