/** Tells which sessions are at work and when their turns began, from file times and from the ends of files. */

import {isActive, type TranscriptRef} from '../../../model/sessions.js';
import {startsTurn} from '../../../model/steps.js';
import {ignoreSystemError} from '../../../system/errors.js';
import {statOf} from '../../../system/stats.js';
import {fieldsOf, linesBackward} from '../../../transcripts/files/lines.js';
import {isSliceOver, yieldIfDue} from '../../../transcripts/files/pace.js';
import type {SessionFinder} from './sessions/entries.js';
import {timeOf} from './steps/line-time.js';
import {stepsOfLine} from './steps/steps-of-line.js';

/** How long a session may have been quiet while one of its subagents still works. */
const LONGEST_WAIT_MS = 24 * 3600_000;

/** The times of a transcript's real prompts, latest first. Throws if the file cannot be read. */
export async function* promptTimesIn(path: string, isOfSubagent: boolean): AsyncGenerator<number, undefined> {
	for (const line of linesBackward(path, statOf(path)?.size ?? 0)) {
		const raw = line.bytes?.includes('"user"') ? fieldsOf(line) : undefined;
		const isOwn = raw && (isOfSubagent || raw.isSidechain !== true);
		if (isOwn && stepsOfLine(raw).some(startsTurn)) yield timeOf(raw);
		if (isSliceOver()) await yieldIfDue();
	}
}

/** When a session's turns began, latest first. Empty if its transcript cannot be read. */
export async function* turnStarts({sessionKey: path}: TranscriptRef): AsyncGenerator<number> {
	try {
		yield* promptTimesIn(path, false);
	} catch (error) {
		ignoreSystemError(error);
	}
}

/** The project's sessions that have been written in the last few minutes, their subagents counted. Latest first. */
export async function activeSessionIds(finder: SessionFinder): Promise<string[]> {
	const {home} = finder;
	const written = new Map<string, number>();
	for (const {path, writtenAt} of await home.filesIn(home.folders())) {
		if (Date.now() - writtenAt > LONGEST_WAIT_MS) break;
		const session = home.sessionOf(path);
		const times = home.nestedAgentsOf(path).map(agent => statOf(agent.jsonlPath)?.mtimeMs ?? 0);
		const latest = [writtenAt, written.get(session) ?? 0, ...times].reduce((a, b) => Math.max(a, b));
		if (isActive(latest)) written.set(session, latest);
		await yieldIfDue();
	}
	const ids = new Set<string>();
	for (const [path] of [...written].sort((a, b) => b[1] - a[1])) {
		const entry = await finder.entry(path, false);
		if (entry?.hasMessages) ids.add(entry.sessionId);
		await yieldIfDue();
	}
	return [...ids];
}
