/** Reports the tool calls of a project's agents as their transcripts are written. The work is done in slices, and a bug is reported, not thrown. */
import QuickLRU from 'quick-lru';
import {isSystemError} from '../../../system/errors.js';
import {statOf} from '../../../system/stats.js';
import {Follower} from '../../../transcripts/files/follower.js';
import {type FileLine, fieldsOf, linesBackward} from '../../../transcripts/files/lines.js';
import {batched, yieldIfDue} from '../../../transcripts/files/pace.js';
import {isWrittenSince} from '../../../transcripts/follow-steps.js';
import type {CallListener, ReaderScope} from '../../../transcripts/reader.js';
import {type ClaudeHome, firstOf} from './sessions/claude-home.js';
import {homeOf} from './sessions/facts.js';
import {HomeWatch, WATCHED_SESSIONS} from './sessions/home-watch.js';
import {sessionIdOf} from './sessions/layout.js';
import {agentIdOf} from './sidecars.js';
import {CallPairs} from './steps/call-pairs.js';
import {timeOf} from './steps/line-time.js';

/** How far before `since` to look for calls that were still running then. */
const LOOK_BACK_BYTES = 256 * 1024;
const FOLLOWED_FILES = 1000;
const ACTIVITY = "following an agent's calls";

/** A line with no time is not. */
function isBefore(line: FileLine, since: number): boolean {
	const time = timeOf(fieldsOf(line) ?? {});
	return time !== 0 && time < since;
}

async function startOfRecentLines(path: string, since: number): Promise<number> {
	let oldLinesEnd: number | undefined;
	for (const line of linesBackward(path, statOf(path)?.size ?? 0)) {
		if (oldLinesEnd === undefined && isBefore(line, since)) oldLinesEnd = line.start;
		if (oldLinesEnd !== undefined && oldLinesEnd - line.start > LOOK_BACK_BYTES) return line.start;
		await yieldIfDue();
	}
	return 0;
}

/** Lines with a time before `since` are not reported. Returns the way to stop. */
export function followAgentCalls(
	home: ClaudeHome,
	{root, isMember}: ReaderScope,
	since: number,
	{onCall, onWritten, onBug}: CallListener,
): () => void {
	const watch = new HomeWatch(home, root, note);
	/** Null for another project's file. */
	const followed = new QuickLRU<string, {follower: Follower; calls: CallPairs} | null>({maxSize: FOLLOWED_FILES});
	const changed = new Set<string>();
	const readSoon = batched(10, readChanged);
	let isStopped = false;

	function note(path: string): void {
		if (!path.endsWith('.jsonl') || followed.get(path) === null) return;
		changed.add(path);
		readSoon();
	}

	/** A quiet session's subagent may be at work, so the latest few are looked into whatever their age. */
	async function findWritten(): Promise<void> {
		for (const folders of home.folderGroups(root)) {
			const files = await home.filesIn(folders);
			const worthALook = files.filter((file, rank) => rank < WATCHED_SESSIONS / 2 || isRecent(file.writtenAt));
			for (const {path} of worthALook.reverse()) note(path);
		}
	}

	const isRecent = (writtenAt = 0): boolean => isWrittenSince(writtenAt, since);

	async function readChanged(): Promise<void> {
		for (const path of changed) {
			changed.delete(path);
			try {
				await yieldIfDue();
				if (!isStopped) await read(path);
			} catch (error) {
				if (!isSystemError(error)) onBug(error, ACTIVITY);
				// The file's next change starts it afresh.
				followed.delete(path);
			}
		}
	}

	async function read(path: string): Promise<void> {
		const session = home.sessionOf(path);
		let file = followed.get(path);
		if (file === undefined || file?.follower.isStale()) {
			const cwd = firstOf(session, 'cwd') ?? firstOf(path, 'cwd');
			if (cwd === undefined) return;
			const isOfProject = isMember(cwd) || isMember(homeOf(statOf(session) ? session : path, cwd));
			if (!isOfProject) {
				// A session whose folder is gone may yet be resumed here.
				if (statOf(cwd)) followed.set(path, null);
				return;
			}
			watchSession(session);
			if (!isRecent(statOf(path)?.mtimeMs)) return;
			const calls = file?.calls ?? new CallPairs(sessionIdOf(session), agentIdOf(path) ?? null);
			file = {follower: new Follower(path, await startOfRecentLines(path, since)), calls};
		}
		if (!file || isStopped) return;
		followed.set(path, file);
		watchSession(session);
		onWritten(sessionIdOf(session));
		for (let lines = file.follower.next(); lines && !isStopped; lines = file.follower.next()) {
			for (const line of lines) report(file.calls, line);
			await yieldIfDue();
		}
	}

	function watchSession(session: string): void {
		const isNewlyWatched = watch.watchSession(session);
		if (!isNewlyWatched) return;
		for (const {jsonlPath} of home.nestedAgentsOf(session)) note(jsonlPath);
	}

	function report(calls: CallPairs, line: FileLine): void {
		try {
			const raw = line.bytes?.includes('"tool') ? fieldsOf(line) : undefined;
			for (const call of raw ? calls.take(raw) : []) {
				if ((call.endedAt ?? call.startedAt) >= since && !isStopped) onCall(call);
			}
		} catch (error) {
			// To start the file afresh would only lead to this line again.
			onBug(error, ACTIVITY);
		}
	}

	findWritten().catch(error => onBug(error, ACTIVITY));
	return () => {
		isStopped = true;
		watch.folders.stop();
	};
}
