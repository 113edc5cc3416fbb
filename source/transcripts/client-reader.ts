/** Makes a client's reader ready for use. Invariant: a client whose sessions cannot be listed hides no other's. */
import type {ClientInfo, SessionEntry} from '../model/sessions.js';
import {derivedShortcuts} from './derived.js';
import {projectMembership, type Reach} from './membership.js';
import {whyUnreadable} from './read-errors.js';
import type {ClientReader, CreateReader, TranscriptReader} from './reader.js';

type Client = Pick<ClientInfo, 'name' | 'label' | 'homeVariable'>;

/** Stands in the list for all the sessions of a client. */
function failureEntry({name, label}: Client, place: string, error: unknown): SessionEntry {
	const ref = {client: name, sessionId: '', agentId: null, sessionKey: name, transcriptKey: name};
	const blank = {cwd: '', updated: Date.now(), writtenAt: 0, isOfProject: true, hasMessages: false};
	return {
		...ref,
		...blank,
		path: place,
		title: `Cannot read ${label}'s sessions`,
		error: whyUnreadable(place, error),
	};
}

export function clientReader(client: Client, create: CreateReader, root: string, reach: Reach): ClientReader {
	const own = create({client: client.name, root, isMember: projectMembership(root, reach)});
	const guarded: TranscriptReader = {
		...own,
		async *sessions(isAll, since) {
			try {
				yield* own.sessions(isAll, since);
			} catch (error) {
				yield failureEntry(client, own.place, error);
			}
		},
	};
	const {name, label, homeVariable} = client;
	return {...derivedShortcuts(guarded), ...guarded, name, label, homeVariable};
}

/** For a question to all clients: one that fails gives no answer, and its failure is logged if that is a bug. */
export async function unlessFailing<Answer>(
	reader: ClientReader,
	answer: Promise<Answer>,
): Promise<Answer | undefined> {
	return answer.catch(error => void whyUnreadable(reader.place, error));
}
