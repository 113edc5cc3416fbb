/** A recorder whose edits get their authors, with the methods by which its thread is told of calls. */

import type {Recorder} from '../../history/recorder/create-recorder.js';
import {createRecorder} from '../../history/recorder/create-recorder.js';
import type {RecorderEvent} from '../../history/recorder/types.js';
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
		editsRecorded: edits => !!attribution?.editsRecorded(edits),
	});
	const forward =
		(name: string) =>
		async (...values: unknown[]) => {
			const target = attribution ?? (await attached);
			return Reflect.apply(Reflect.get(target, name), target, values);
		};
	return {...recorder, ...Object.fromEntries(CALL_METHODS.map(name => [name, forward(name)]))};
}
