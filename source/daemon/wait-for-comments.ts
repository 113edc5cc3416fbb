/**
 * The hook that waits beside an idle session, to wake it when comments are sent. It only rings: the comments come with
 * the ordinary hook that follows, so none is lost if the client ends this one or ignores it. It uses no instance.
 */
import {existsSync} from 'node:fs';
import {setTimeout as pause} from 'node:timers/promises';
import type {Hook} from '../agents/adapter.js';
import {dueFor} from '../agents/due-comments.js';
import {LONGEST_WAIT_SECONDS} from '../agents/hook-command.js';
import {sessionFile} from '../agents/session-files.js';
import {socketPath} from '../project/places.js';
import {readJsonFile, writeJsonFile} from '../system/json-file.js';
import {isRunning} from '../system/processes.js';
import {readAgentRecord} from './agent-records.js';

const LOOK_EVERY_MS = 500;
const WAKING =
	'sidelight: the user has sent comments on the code. They come with this, or when you next try to stop.';

/** Gives the line that wakes the session, or nothing once it has gone on, has ended or has a newer waiter. */
export async function waitForComments(
	{agent, activity}: Hook,
	starts: boolean,
	startedAt: number,
): Promise<string | undefined> {
	const path = sessionFile(agent.sessionId, 'waiter');
	// It rings once for each sending, so comments that cannot be delivered do not keep the agent going.
	const wokenFor = Number(readJsonFile(path)?.wokenFor ?? 0);
	writeJsonFile(path, {pid: process.pid, wokenFor});
	const isWanted = () =>
		readJsonFile(path)?.pid === process.pid &&
		isRunning(activity?.clientPid ?? process.ppid) &&
		Date.now() < startedAt + LONGEST_WAIT_SECONDS * 1000;

	for (; isWanted(); await pause(LOOK_EVERY_MS)) {
		const record = readAgentRecord(agent);
		if (record && !record.rest && record.at > startedAt) return undefined;
		if (record?.rest !== 'idle') continue;
		const deliverable = dueFor(agent.sessionId).filter(({root}) => starts || existsSync(socketPath(root)));
		const sentAt = Math.max(0, ...deliverable.map(due => due.sentAt));
		if (sentAt <= wokenFor) continue;
		writeJsonFile(path, {wokenFor: sentAt});
		return WAKING;
	}
	return undefined;
}
