/** Reports the tool calls of a project's agents as their transcripts are written. It works in slices, and logs its bugs instead of throwing. */
import QuickLRU from 'quick-lru';
import {logBug} from '../base/bug-log.js';
import {statOf} from '../base/stats.js';
import {isSystemError} from '../base/trouble.js';
import {Follower} from './files/follower.js';
import {HomeWatch, WATCHED_SESSIONS} from './files/home-watch.js';
import {type FileLine, fieldsOf, linesBackward, timeOf} from './files/lines.js';
import {batched, yieldIfDue} from './files/pace.js';
import {ClaudeHome, firstOf} from './sessions/claude-home.js';
import {homeOf} from './sessions/facts.js';
import {sessionIdOf} from './sessions/layout.js';
import {projectMembership} from './sessions/membership.js';
import {agentIdOf} from './sidecars.js';
import {CallPairs} from './steps/call-pairs.js';
import type {AgentCall} from './tool-call-types.js';

/** How far before `since` to look for calls that were still running then. */
const LOOK_BACK_BYTES = 256 * 1024;
const FOLLOWED_FILES = 1000;
const ACTIVITY = "following an agent's calls";

interface FollowOptions {
	claudeDir: string;
	root: string;
	/** In ms since the epoch. Lines with an earlier time are not reported. */
	since: number;
}

interface Followed {
	follower: Follower;
	calls: CallPairs;
}

async function startOfRecentLines(path: string, since: number): Promise<number> {
	let oldLinesEnd: number | undefined;
	for (const line of linesBackward(path, statOf(path)?.size ?? 0)) {
		if (oldLinesEnd === undefined && (timeOf(fieldsOf(line) ?? {}) || since) < since) oldLinesEnd = line.start;
		if (oldLinesEnd !== undefined && oldLinesEnd - line.start > LOOK_BACK_BYTES) return line.start;
		await yieldIfDue();
	}
	return 0;
}

class CallFollower {
	readonly #home: ClaudeHome;
	readonly #watch: HomeWatch;
	readonly #isMember: (cwd: string) => boolean;
	/** Null for another project's file.  */
	readonly #files = new QuickLRU<string, Followed | null>({maxSize: FOLLOWED_FILES});
	readonly #changed = new Set<string>();
	readonly #readSoon = batched(10, () => this.#readChanged());
	#isStopped = false;

	constructor(
		readonly options: FollowOptions,
		readonly onCall: (call: AgentCall) => void,
	) {
		this.#home = new ClaudeHome(options.claudeDir);
		this.#isMember = projectMembership(options.root);
		this.#watch = new HomeWatch(this.#home, options.root, path => this.#note(path));
		this.#findWritten().catch(error => logBug(error, ACTIVITY));
	}

	stop(): void {
		this.#isStopped = true;
		this.#watch.stop();
	}

	#note(path: string): void {
		if (!path.endsWith('.jsonl') || this.#files.get(path) === null) return;
		this.#changed.add(path);
		this.#readSoon();
	}

	/** A quiet session's subagent may be at work, so the latest few are looked into whatever their age. */
	async #findWritten(): Promise<void> {
		for (const folders of this.#home.folderGroups(this.options.root)) {
			const files = await this.#home.filesIn(folders);
			const worthALook = files.filter(
				(file, rank) => rank < WATCHED_SESSIONS / 2 || this.#isRecent(file.writtenAt),
			);
			for (const {path} of worthALook.reverse()) this.#note(path);
		}
	}

	/** Some file systems round times down to two seconds. */
	#isRecent = (writtenAt = 0): boolean => writtenAt >= this.options.since - 2000;

	async #readChanged(): Promise<void> {
		for (const path of this.#changed) {
			this.#changed.delete(path);
			try {
				await yieldIfDue();
				if (!this.#isStopped) await this.#read(path);
			} catch (error) {
				if (!isSystemError(error)) logBug(error, ACTIVITY);
				// Its next change starts it afresh.
				this.#files.delete(path);
			}
		}
	}

	async #read(path: string): Promise<void> {
		const session = this.#home.sessionOf(path);
		let file = this.#files.get(path);
		if (file === undefined || file?.follower.isStale()) {
			const cwd = firstOf(session, 'cwd') ?? firstOf(path, 'cwd');
			if (cwd === undefined) return;
			if (!this.#isMember(cwd) && !this.#isMember(homeOf(statOf(session) ? session : path, cwd))) {
				// One whose folder is gone may yet be resumed here.
				if (statOf(cwd)) this.#files.set(path, null);
				return;
			}
			this.#watchSession(session);
			if (!this.#isRecent(statOf(path)?.mtimeMs)) return;
			const calls = file?.calls ?? new CallPairs(sessionIdOf(session), agentIdOf(path) ?? null);
			file = {follower: new Follower(path, await startOfRecentLines(path, this.options.since)), calls};
		}
		if (!file || this.#isStopped) return;
		this.#files.set(path, file);
		this.#watchSession(session);
		for (let lines = file.follower.next(); lines && !this.#isStopped; lines = file.follower.next()) {
			for (const line of lines) this.#report(file.calls, line);
			await yieldIfDue();
		}
	}

	#watchSession(session: string): void {
		const isNewlyWatched = this.#watch.watchSession(session);
		if (!isNewlyWatched) return;
		for (const {jsonlPath} of this.#home.nestedAgentsOf(session)) this.#note(jsonlPath);
	}

	#report(calls: CallPairs, line: FileLine): void {
		try {
			const raw = line.bytes?.includes('"tool') ? fieldsOf(line) : undefined;
			for (const call of raw ? calls.take(raw) : []) {
				if ((call.endedAt ?? call.startedAt) >= this.options.since && !this.#isStopped) this.onCall(call);
			}
		} catch (error) {
			// To start the file afresh would only lead to this line again.
			logBug(error, ACTIVITY);
		}
	}
}

/** Calls `onCall` when a call begins and again when its result comes. Returns the way to stop. */
export function followAgentCalls(options: FollowOptions, onCall: (call: AgentCall) => void): () => void {
	const follower = new CallFollower(options, onCall);
	return () => follower.stop();
}
