/** What a landmark of the timeline stands for. */

import type {AgentScope} from '../../model/scope.js';
import type {Landmark} from '../../model/timeline-events.js';

const isPrompt = ({kind}: Landmark): boolean => kind === 'prompt' || kind === 'rewind';

/** The turn that a prompt began. */
export function turnOfLandmark(landmark: Landmark, all: readonly Landmark[]): AgentScope | undefined {
	const {sessionId, time} = landmark;
	if (sessionId === undefined) return undefined;
	const next = all.find(each => isPrompt(each) && each.sessionId === sessionId && each.time > time);
	return {kind: 'turn', sessionId, from: time, to: next?.time ?? Number.MAX_SAFE_INTEGER};
}

export const landmarkName = (landmark: Landmark): string => {
	if (isPrompt(landmark)) return 'this prompt';
	if (landmark.run) return 'this test run';
	return landmark.kind === 'mark' ? `the mark ${landmark.text}` : `this ${landmark.kind}`;
};
