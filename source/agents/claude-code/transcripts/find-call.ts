import type {TranscriptRef} from '../../../model/sessions.js';
import type {Shortcuts} from '../../../transcripts/reader.js';
import type {IndexCache} from './indexing/index-cache.js';

/** Looks at the end of the file first, where a call that is asked for most often is. */
export async function findCallIn(
	indexes: IndexCache,
	ref: TranscriptRef,
	toolUseId: string,
): ReturnType<Shortcuts['findCall']> {
	const file = indexes.transcript(ref.transcriptKey);
	await file.readTail();
	const tail = file.indexAt(Number.POSITIVE_INFINITY);
	const rowInTail = tail.isPartial ? tail.calls.get(toolUseId) : undefined;
	if (rowInTail !== undefined && tail.turnOf(rowInTail).agent.agentId === null) {
		return {ref, position: tail.rows.position(rowInTail)};
	}
	await file.catchUp();
	const {index} = file;
	const row = index.calls.get(toolUseId);
	if (row === undefined) return undefined;
	const caller = index.turnOf(row).agent.agentId ?? ref.agentId;
	return {ref: {...ref, agentId: caller}, position: index.rows.position(row)};
}
