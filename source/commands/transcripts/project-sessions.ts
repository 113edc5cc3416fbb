import {loadReaders} from '../../agents/readers.js';
import {type ClientInfo, isListingFailure, newestFirst, type SessionEntry} from '../../model/sessions.js';
import {clientWords} from '../../model/words/sessions.js';
import {describeError} from '../../system/errors.js';
import type {ClientReader} from '../../transcripts/reader.js';
import {inform} from '../output.js';
import {type ProjectOption, projectRoot} from '../project.js';

export interface SessionOptions extends ProjectOption {
	all?: boolean;
	json?: boolean;
}

function noSessionsMessage(clients: readonly ClientInfo[], root: string | undefined): string {
	const {programs, places, variables} = clientWords(clients);
	const elsewhere = `or set ${variables} if a client keeps its files elsewhere`;
	if (root === undefined) return `There are no sessions in ${places}.\nRun ${programs}, ${elsewhere}.`;
	return `There are no sessions of ${root} in ${places}.\nAdd --all for every project's, ${elsewhere}.`;
}

/** The sessions that a command is about, newest first. The person is told of any that cannot be read, and of none. */
export async function projectSessions(options: SessionOptions) {
	const root = projectRoot(options);
	const readers = await loadReaders(root);
	const sessions: {reader: ClientReader; entry: SessionEntry}[] = [];
	let hasFailed = false;
	for (const reader of readers) {
		for await (const entry of reader.sessions(options.all === true)) {
			hasFailed ||= isListingFailure(entry);
			if (entry.error) inform(describeError(entry.error));
			else sessions.push({reader, entry});
		}
	}
	const hasAny = sessions.some(({entry}) => entry.hasMessages);
	if (!hasAny && !hasFailed) inform(noSessionsMessage(readers, options.all ? undefined : root));
	return sessions.sort((a, b) => newestFirst(a.entry, b.entry));
}
