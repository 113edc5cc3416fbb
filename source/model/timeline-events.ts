import type {TestRun} from './test-runs.js';

/** What happened between the edits, and gives the timeline its story. */
export interface Landmark {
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

export function landmarkOfRun(run: TestRun): Landmark {
	const {time, command, folder, editId} = run;
	return {kind: 'tests', time, text: `${folder && `in ${folder}: `}${command.replace(/\s+/g, ' ')}`, editId, run};
}

export const inTimelineOrder = (a: Landmark, b: Landmark): number => a.editId - b.editId || a.time - b.time;
