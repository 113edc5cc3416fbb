/** A recorder whose edits get their authors, with the methods by which its thread is told of calls. */

import type {Recorder} from '../../history/recorder/create-recorder.js';
import {createRecorder} from '../../history/recorder/create-recorder.js';
import type {RecorderEvent} from '../../history/recorder/types.js';
import {logBug} from '../../system/bug-log.js';
import {Attribution} from './attribution.js';

const CALL_METHODS = [
	'callBegins',
	'callEnds',
	'callRecorded',
	'callWaits',
	'agentMovesOn',
	'agentStops',
	'callWorkedElsewhere',
	'callSeenInTranscript',
] as const;

export type AuthoredRecorder = Recorder & Pick<Attribution, (typeof CALL_METHODS)[number]>;

export function createAuthoredRecorder(emit: (event: RecorderEvent) => void): object {
	let attribution: Attribution | undefined;
	let onAttached: (ready: Attribution) => void;
	const attached = new Promise<Attribution>(done => {
		onAttached = done;
	});
	const recorder = createRecorder(emit, {
		attach(log) {
			attribution = new Attribution(log);
			onAttached(attribution);
		},
		isCommitUndecided: time => !!attribution?.commits.isUndecided(time),
		runningCommands: () => attribution?.runningCommands() ?? [],
		editsRecorded(edits) {
			try {
				return !!attribution?.editsRecorded(edits);
			} catch (error) {
				// The edits are stored, and have to be announced with or without their authors.
				emit({kind: 'bug', error: logBug(error, 'finding who made an edit')});
				return true;
			}
		},
	});
	const forward =
		(name: string) =>
		async (...values: unknown[]) => {
			const target = attribution ?? (await attached);
			return Reflect.apply(Reflect.get(target, name), target, values);
		};
	return {...recorder, ...Object.fromEntries(CALL_METHODS.map(name => [name, forward(name)]))};
}
