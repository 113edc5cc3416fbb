import type {TestRun} from './test-runs.js';

/** What happened between the edits, and gives the timeline its story. */
export interface TimelineEvent {
	/** `rewind`: a prompt for which the client had gone back in its conversation. */
	kind: 'prompt' | 'rewind' | 'commit' | 'switch' | 'mark' | 'tests';
	/** In ms since the epoch. */
	time: number;
	/** One line. */
	text: string;
	sessionId?: string;
	/** For `tests`. */
	run?: TestRun;
	/** The latest edit before it, or 0. */
	editId: number;
}

export function eventOfRun(run: TestRun): TimelineEvent {
	const {time, command, folder, editId} = run;
	return {kind: 'tests', time, text: `${folder && `in ${folder}: `}${command.replace(/\s+/g, ' ')}`, editId, run};
}

export const inTimelineOrder = (a: TimelineEvent, b: TimelineEvent): number =>
	a.editId - b.editId || a.time - b.time;
