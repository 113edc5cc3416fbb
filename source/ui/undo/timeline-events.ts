/** What an event of the timeline stands for. */

import type {AgentScope} from '../../model/scope.js';
import type {TimelineEvent} from '../../model/timeline-events.js';

export const isPrompt = ({kind}: TimelineEvent): boolean => kind === 'prompt' || kind === 'rewind';

/** The turn that a prompt began. */
export function turnOfEvent(event: TimelineEvent, all: readonly TimelineEvent[]): AgentScope | undefined {
	const {sessionId, time} = event;
	if (sessionId === undefined) return undefined;
	const next = all.find(each => isPrompt(each) && each.sessionId === sessionId && each.time > time);
	return {kind: 'turn', sessionId, from: time, to: next?.time ?? Number.MAX_SAFE_INTEGER};
}

export const eventName = (event: TimelineEvent): string => {
	if (isPrompt(event)) return 'this prompt';
	if (event.run) return 'this test run';
	return event.kind === 'mark' ? `the mark ${event.text}` : `this ${event.kind}`;
};
