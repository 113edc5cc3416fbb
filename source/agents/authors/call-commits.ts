/** Finds what was committed and staged during a call. In doubt it is the agent's, since the person's own counts as a review. */
import {join, relative, resolve} from 'node:path';
import type {LiveLog} from '../../history/recorder/live-log.js';
import type {WritingCall} from '../../model/agent-events.js';
import {commitsMadeBetween} from '../../project/agent-commits.js';
import {Checkouts, headLoggedAt} from '../../project/checkouts.js';
import {indexChangedAt, indexKeyOf, stagedSince} from '../../project/git-index.js';
import {repositoryTop} from '../../project/repository.js';
import {isWithin} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import {CLOCK_SLACK_MS, MEMORY_MS} from './known-call.js';

const KEPT_HEADS = 20;

type Head = string | null | undefined;

const canCommit = ({effect}: WritingCall): boolean => effect.kind === 'command' || effect.kind === 'unknown';

export class CallCommits {
	/** By call: when it began, and the commits that are known to be older. git's times are in whole seconds. */
	readonly #open = new Map<string, {startedAt: number; heads: Head[]}>();
	/** Where HEAD has stood as the latest calls began, if a hook has said so. */
	#heads: Head[] = [];
	/** By repository, as each was last looked at. */
	readonly #indexKeys = new Map<string, string>();

	constructor(private readonly log: LiveLog) {}

	/** Whether a commit or staging of that time may yet turn out to be an agent's. */
	isUndecided(time: number): boolean {
		const oldest = Date.now() - MEMORY_MS;
		return [...this.#open.values()].some(({startedAt}) => startedAt > oldest && startedAt - CLOCK_SLACK_MS <= time);
	}

	/** `isHeld`: a hook still keeps the call from running. */
	callBegins(call: WritingCall, isHeld: boolean): void {
		const tops = isHeld ? this.#topsOf(call) : [];
		for (const top of tops) this.#noteStaged(top, 'HEAD', this.isUndecided(indexChangedAt(top)));
		if (!canCommit(call) || this.#open.has(call.toolUseId)) return;
		const checkouts = new Checkouts(this.log.root);
		const heads = tops.map(top => checkouts.at(top)?.commit);
		this.#heads = [...new Set([...heads, ...this.#heads])].slice(0, KEPT_HEADS);
		this.#open.set(call.toolUseId, {startedAt: call.startedAt, heads: isHeld ? this.#heads : []});
	}

	callEnded(call: WritingCall): void {
		const {sessionId, agentStartedAt, endedAt} = call;
		const {startedAt, heads} = this.#open.get(call.toolUseId) ?? {startedAt: call.startedAt, heads: []};
		this.forget(call);
		if (!canCommit(call)) return;
		for (const top of this.#topsOf(call)) {
			const hasHeadMoved = (headLoggedAt(top) ?? 0) >= startedAt - CLOCK_SLACK_MS;
			const made = hasHeadMoved ? commitsMadeBetween(top, startedAt, endedAt ?? Date.now()) : [];
			const hashes = made.filter(hash => !heads.includes(hash));
			// What it has committed is staged again if the person takes the commit back.
			if (indexChangedAt(top) >= startedAt - CLOCK_SLACK_MS)
				this.#noteStaged(top, hashes[0] ? `${hashes[0]}^` : 'HEAD', true);
			const folder = relative(this.log.root, top);
			const time = agentStartedAt ?? startedAt;
			this.log.addCommits(hashes.map(hash => ({hash, folder, sessionId, time, editId: this.log.lastId})));
		}
	}

	forget({toolUseId}: WritingCall): void {
		this.#open.delete(toolUseId);
	}

	#noteStaged(top: string, since: string, isAgents: boolean): void {
		const key = indexKeyOf(top);
		if (this.#indexKeys.get(top) === key) return;
		this.#indexKeys.set(top, key);
		const blobs = stagedSince(top, since).map(
			({path, newId}) => [relative(this.log.root, join(top, path)), newId] as const,
		);
		this.log.noteStaged(new Map(blobs), isAgents);
	}

	#topsOf({cwd = '', mentions}: WritingCall): string[] {
		const {root} = this.log;
		const folders = [root, resolve(root, cwd), ...(mentions?.folders ?? [])].map(realPath);
		const tops = folders.filter(folder => isWithin(root, folder)).map(repositoryTop);
		return [...new Set(tops)].filter(top => top !== undefined);
	}
}
