/** A conversation that the person clears goes on as a new session, its successor. */
import {asText} from '../system/fields.js';
import {readJsonFile, removeFile, writeJsonFile} from '../system/json-file.js';
import {sessionFile} from './session-files.js';

export const noteSuccessor = (sessionId: string, successorId: string): void =>
	void writeJsonFile(sessionFile(sessionId, 'successor'), {successorId});

/** A session that is resumed speaks for itself again. */
export const forgetSuccessor = (sessionId: string): void => removeFile(sessionFile(sessionId, 'successor'));

/** The session itself, or the last in its line of successors. */
export function presentSession(sessionId: string): string {
	const seen = new Set<string>();
	let present = sessionId;
	while (!seen.has(present)) {
		seen.add(present);
		present = asText(readJsonFile(sessionFile(present, 'successor'))?.successorId) ?? present;
	}
	return present;
}
