import {isWithin} from '../system/paths.js';
import type {AgentAuthor, Edit} from './edits.js';
import {type AgentScope, isInScope} from './scope.js';
import type {Skipped} from './undo.js';

/** What a call changed that this history does not cover: a file or folder, or another project as a whole. */
export interface OutsideWrite extends Pick<Edit, 'changedAt' | 'agentStartedAt'> {
	author: AgentAuthor;
	/** Absolute if it lies outside the project. */
	path: string;
	reason: 'unrecorded' | 'other-project';
}

/** What a diff or an undo of this work has to name. A project stands for the files in it. */
export function leftOutOf(writes: readonly OutsideWrite[], scope: AgentScope): Skipped[] {
	const own = writes.filter(write => isInScope(write, scope));
	const projects = own.filter(({reason}) => reason === 'other-project');
	const files = own.filter(({path}) => !projects.some(project => isWithin(project.path, path)));
	const reasons = new Map([...files, ...projects].map(({path, reason}) => [path, reason]));
	return Array.from(reasons, ([path, reason]) => ({path, reason}));
}
