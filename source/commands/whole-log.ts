import type {HistoryActions} from '../model/actions.js';
import {type Edit, editWindows} from '../model/edits.js';

/** Up to the present, oldest first. Asked for in one piece, a long log would cost the instance a lot of memory. */
export async function wholeLog(history: HistoryActions): Promise<Edit[]> {
	const {latestId} = await history.logSize();
	const edits: Edit[] = [];
	for await (const window of editWindows(history)) edits.push(...window);
	return edits.filter(({id}) => id <= latestId);
}
