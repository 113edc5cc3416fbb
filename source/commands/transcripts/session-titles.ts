import {loadReaders} from '../../agents/readers.js';
import type {SessionStatus} from '../../model/repository.js';
import {sessionById, transcriptAt} from '../../transcripts/locate.js';
import type {ClientReader} from '../../transcripts/reader.js';

async function titleOf(readers: readonly ClientReader[], {id, transcriptPath}: SessionStatus): Promise<string> {
	const atPath = transcriptPath ? await transcriptAt(readers, transcriptPath) : undefined;
	const found = atPath ?? (await sessionById(readers, id));
	const entry = await found?.reader.session(found.ref.sessionKey, true);
	return entry?.hasMessages ? entry.title : '(no prompt)';
}

export async function withTitles(root: string, sessions: readonly SessionStatus[]) {
	const readers = await loadReaders(root);
	return Promise.all(sessions.map(async session => ({...session, title: await titleOf(readers, session)})));
}
