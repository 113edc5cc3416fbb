import {asFields, isFields} from '../../../system/fields.js';
import {stringsIn} from '../../files/config-text.js';
import {searchFolders} from '../../files/find-program.js';
import type {ProjectFiles} from '../../files/project-files.js';

export interface TaskText {
	name: string;
	script: string;
	/** Absolute, or relative to the file's own folder, which is the default. */
	folder?: string;
	/** Absolute, where another file than the one that is read brings the task about. */
	file?: string;
}

/** Reads one kind of file. `folder` holds it, and is relative to the project. */
export type TaskReader = (text: string, files: ProjectFiles, folder: string) => TaskText[];

/** A table of tasks by name. Each is a line, a list of tasks, or a table that has those under one of `keys`. */
export function tasksIn(table: unknown, ...keys: string[]): TaskText[] {
	function linesOf(task: unknown): string[] {
		if (Array.isArray(task)) return task.flatMap(linesOf);
		return isFields(task) ? keys.flatMap(key => linesOf(task[key])) : stringsIn(task);
	}
	return Object.entries(asFields(table)).map(([name, task]) => {
		const {dir, cwd, working_dir: workingDir} = asFields(task);
		return {name, script: linesOf(task).join('\n'), folder: stringsIn([dir, cwd, workingDir])[0]};
	});
}

/** The absolute folder at or above this one that holds such a file. */
export const nearestFile = (files: ProjectFiles, folder: string, name: string): string | undefined =>
	searchFolders(files, folder).find(above => files.exists(above, name));
