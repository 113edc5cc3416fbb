import type {HistoryActions} from '../model/actions.js';
import {sessionIdsOf} from '../model/agent-id.js';
import {describeError} from '../system/errors.js';
import {age} from '../system/words.js';
import {editLine} from './edit-line.js';
import {editJson} from './json-shapes.js';
import {inform, print, printJson} from './output.js';
import {type ProjectOption, projectFile, rootOfHistory} from './project.js';
import {wholeLog} from './whole-log.js';
import {hasHistory, noHistory, withHistory} from './with-history.js';

export async function run(file: string | undefined, options: ProjectOption & {json?: boolean}): Promise<void> {
	const root = rootOfHistory(options);
	const path = projectFile(root, file, options);
	async function read(history: HistoryActions) {
		const edits = (await (path === undefined ? wholeLog(history) : history.edits(path))).reverse();
		return {edits, names: options.json ? {} : await history.agentNames(sessionIdsOf(edits))};
	}
	const {edits, names} = hasHistory(root) ? await withHistory(root, read) : {edits: [], names: {}};

	if (options.json) printJson(edits.map(editJson));
	else if (edits.length > 0)
		print(edits.map(edit => editLine(edit, `${age(edit.time)} ago`.padStart(8), names)).join('\n'));
	else if (hasHistory(root)) inform(`No edits have been recorded${path ? ` for ${path}` : ''}.`);
	else inform(describeError(noHistory(root)));
}
