import type {SessionStatus, SessionTitle} from '../model/repository.js';
import {sessionById, transcriptAt} from '../transcripts/locate.js';
import {loadReader} from './readers.js';
import {clientNamed} from './registry.js';

/** The reader is a new one, so that it holds no older title. Another client's might list all its sessions in vain. */
async function readTitle({id, root, client: name, transcriptPath}: SessionStatus): Promise<string | undefined> {
	const client = clientNamed(name);
	const readers = client ? [await loadReader(client, root, 'project')] : [];
	const atPath = transcriptPath ? await transcriptAt(readers, transcriptPath) : undefined;
	const found = atPath ?? (await sessionById(readers, id));
	const entry = await found?.reader.session(found.ref.sessionKey, true);
	return entry?.hasMessages ? entry.title : undefined;
}

export const readTitles = (sessions: readonly SessionStatus[]): Promise<SessionTitle[]> =>
	Promise.all(sessions.map(async session => [session.id, (await readTitle(session)) ?? '(no prompt)']));
