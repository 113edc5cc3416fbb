/**
 * Works out who made each edit, from the tool calls that hooks and transcripts tell of. Either may come first.
 * Invariant: `exact` needs the call's path and input to explain the change; timing alone gives `likely`.
 */
import {basename, resolve} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import QuickLRU from 'quick-lru';
import type {Timeline} from '../../history/timeline.js';
import type {WritingCall} from '../../model/agent-events.js';
import {type AgentId, isSameAgent} from '../../model/agent-id.js';
import type {Version} from '../../model/diffs.js';
import type {Author, Edit} from '../../model/edits.js';
import {isInOtherTree} from '../../project/worktrees.js';
import {insideProject, realPath} from '../../system/real-path.js';
import {isLocalSettings} from '../claude-code/local-settings.js';
import {explains} from './call-effect.js';
import {CLOCK_SLACK_MS, EXACT_SLACK_MS, MEMORY_MS} from './call-times.js';

// Problems are traced only to the latest edits.
const MOST_CONTESTED_EDITS = 5000;
const COMMAND_KEPT = 120;
// As long as a client keeps its transcripts by default.
const LONGEST_LOOK_BACK_MS = 30 * 24 * 3_600_000;

interface KnownCall extends WritingCall {
	/** Those of `paths` that lie in the project, relative to it. */
	files: string[];
	isHooked: boolean;
	/** Hooks catch up with the disk on both sides of a call, so these bound its edits better than any clock. */
	afterEditId?: number;
	throughEditId?: number;
	explainedEditId?: number;
	/** The person has been asked whether it may run. What they save meanwhile is theirs. */
	wasAsked?: boolean;
}

interface Context {
	versions(editId: number): Promise<{before: Version; after: Version} | undefined>;
	/** Tells the recorder of a call that names its file, so that it can split a change which several have made. */
	expectCall(path: string, call: WritingCall): void;
	startOf(subagent: AgentId): Promise<number | undefined>;
	onAuthor(agent: AgentId): void;
	onBug(error: unknown, activity: string): void;
}

function isDuring(edit: Edit, call: KnownCall, slackMs: number): boolean {
	const {afterEditId, throughEditId, startedAt, endedAt} = call;
	const id = edit.partOf ?? edit.id;
	// Nothing says when a file was deleted while no one was watching.
	if (edit.offline && edit.kind === 'delete' && afterEditId === undefined) return false;
	const isAfterStart = afterEditId === undefined ? edit.changedAt >= startedAt - slackMs : id > afterEditId;
	if (throughEditId !== undefined) return isAfterStart && id <= throughEditId;
	return isAfterStart && edit.changedAt <= (endedAt ?? startedAt + MEMORY_MS) + slackMs;
}

/** Only the hook after a call tells when its wait for permission ended. */
const hadBegun = ({changedAt}: Edit, {wasAsked, throughEditId, startedAt}: KnownCall): boolean =>
	!wasAsked || (throughEditId !== undefined && changedAt >= startedAt - CLOCK_SLACK_MS);

function plausibility({path}: Edit, {paths, files, effect}: KnownCall): number {
	if (paths.length > 0) return files.includes(path) ? 3 : 0;
	return effect.kind === 'command' && effect.text.includes(basename(path)) ? 2 : 1;
}

const endOf = ({endedAt}: KnownCall): number => endedAt ?? Number.MAX_SAFE_INTEGER;

function authorFor({sessionId, agentId, toolUseId, tool}: WritingCall, certainty: 'exact' | 'likely'): Author {
	return {kind: 'agent', sessionId, agentId, toolUseId, tool, certainty};
}

export class Attribution {
	readonly #calls = new Map<string, KnownCall>();
	/** As they were recorded. Their present authors are in the timeline. */
	readonly #recent: Edit[] = [];
	/** By the id of a `likely` edit, every agent that could as well have made it. */
	readonly #contenders = new QuickLRU<number, readonly AgentId[]>({maxSize: MOST_CONTESTED_EDITS});
	/** Resolves once all that is known so far has been matched. */
	done: Promise<void> = Promise.resolve();

	constructor(
		private readonly root: string,
		private readonly timeline: Timeline,
		private readonly context: Context,
	) {}

	editsRecorded(edits: readonly Edit[]): void {
		const oldest = Date.now() - MEMORY_MS;
		for (const [id, call] of this.#calls) if (call.startedAt < oldest - MEMORY_MS) this.#calls.delete(id);
		const fresh = edits.filter(edit => edit.author.kind === 'other');
		for (const edit of fresh) this.#recent.push(edit);
		const expired = this.#recent.findIndex(edit => edit.time > oldest);
		if (expired > 0) this.#recent.splice(0, expired);
		const shortened = new Set(fresh.flatMap(edit => this.timeline.get(edit.partOf) ?? []));
		this.#match([...new Set([...shortened, ...fresh])]);
	}

	/** A hook says that the call is about to run. The disk has just been caught up with. */
	callBegins(call: WritingCall): void {
		this.#note(call, {isHooked: true, afterEditId: this.timeline.latestId});
	}

	/** A hook says that the call has run. Its last changes are recorded once `caughtUp` resolves. */
	async callEnds(call: WritingCall, caughtUp: Promise<void>): Promise<void> {
		if (this.#calls.get(call.toolUseId)?.throughEditId !== undefined) return;
		this.#note({...call, endedAt: null}, {isHooked: true});
		await caughtUp;
		this.#note(call, {isHooked: true, throughEditId: this.timeline.latestId});
	}

	/** The person is asked about one of the agent's calls. Where it is not said which, it is taken to be the latest. */
	callWaits(agent: AgentId, asked?: Pick<WritingCall, 'tool' | 'paths' | 'effect'>): void {
		const open = this.#openCallsOf(agent);
		if (!asked && open.some(call => call.wasAsked)) return;
		const call = open.findLast(
			({tool, paths, effect}) => !asked || isDeepStrictEqual({tool, paths, effect}, asked),
		);
		if (!call) return;
		call.wasAsked = true;
		this.#rematch(call);
	}

	/** From when on transcripts may name the authors of the edits that were found at the start. */
	transcriptsWantedSince(startedAt: number): number {
		const offline = this.#recent.filter(edit => edit.offline);
		const earliest = offline.reduce((time, edit) => Math.min(time, edit.changedAt - MEMORY_MS), startedAt);
		return Math.max(earliest, startedAt - LONGEST_LOOK_BACK_MS);
	}

	callSeenInTranscript(call: WritingCall): void {
		const known = this.#calls.get(call.toolUseId);
		if (!known?.isHooked) this.#note(call, {isHooked: false});
		// A call that the person refused gets no second hook.
		else if (known.endedAt === null && call.endedAt !== null)
			this.#note({...known, endedAt: call.endedAt}, {isHooked: true});
	}

	/** The agent has stopped, so its calls that began and never ended did not run. */
	dropOpenCalls(agent: AgentId): void {
		for (const call of this.#openCallsOf(agent)) {
			this.#calls.delete(call.toolUseId);
			this.#rematch(call);
		}
	}

	contendersFor(edit: Edit): readonly AgentId[] {
		return this.#contenders.get(edit.id) ?? [];
	}

	#openCallsOf(agent: AgentId): KnownCall[] {
		return [...this.#calls.values()].filter(
			call => call.endedAt === null && call.isHooked && isSameAgent(call, agent),
		);
	}

	/** The files of this tree that a call names. Undefined for a call that works somewhere else. */
	filesOf({cwd = '', paths}: WritingCall): string[] | undefined {
		const {root} = this;
		if (paths.length === 0) return isInOtherTree(root, realPath(resolve(root, cwd))) ? undefined : [];
		const real = paths.map(path => realPath(resolve(root, cwd, path)));
		const files = real.flatMap(path => (!isInOtherTree(root, path) && insideProject(root, path)) || []);
		return files.length > 0 ? files : undefined;
	}

	#note(call: WritingCall, state: Pick<KnownCall, 'isHooked' | 'afterEditId' | 'throughEditId'>): void {
		const files = this.filesOf(call);
		if (!files) return;
		// Changed in place, because a match that is under way may hold it.
		const known = Object.assign(this.#calls.get(call.toolUseId) ?? {}, call, state, {files});
		this.#calls.set(call.toolUseId, known);
		for (const path of files) this.context.expectCall(path, known);
		this.#rematch(known);
	}

	#rematch(call: KnownCall): void {
		const isClaimed = ({id}: Edit) => {
			const author = this.timeline.get(id)?.author;
			return author?.kind === 'agent' && author.toolUseId === call.toolUseId;
		};
		this.#match(this.#recent.filter(edit => isClaimed(edit) || isDuring(edit, call, EXACT_SLACK_MS)).reverse());
	}

	#match(edits: readonly Edit[]): void {
		if (edits.length === 0) return;
		this.done = this.done
			.then(() => this.#attribute(edits))
			.catch(error => this.context.onBug(error, 'finding who made an edit'));
	}

	async #attribute(edits: readonly Edit[]): Promise<void> {
		const oldest = edits.reduce((time, edit) => Math.min(time, edit.changedAt), Date.now()) - MEMORY_MS / 10;
		const calls = [...this.#calls.values()].filter(call => (call.endedAt ?? oldest) >= oldest);
		for (const {id} of edits) {
			const edit = this.timeline.get(id);
			if (!edit || (edit.author.kind === 'agent' && edit.author.certainty === 'exact')) continue;
			const author = (await this.#exactAuthor(edit, calls)) ?? this.#likelyAuthor(edit, calls);
			if (isDeepStrictEqual(author, edit.author)) continue;
			if (author.kind === 'agent') this.context.onAuthor(author);
			const agentStartedAt = author.kind === 'agent' ? await this.context.startOf(author) : undefined;
			this.timeline.annotate({id, author, agentStartedAt, command: this.#commandOf(author)});
		}
	}

	#commandOf(author: Author): string | undefined {
		const effect = author.kind === 'agent' ? this.#calls.get(author.toolUseId)?.effect : undefined;
		return effect?.kind === 'command' ? effect.text.trim().slice(0, COMMAND_KEPT).split('\n')[0] : undefined;
	}

	async #exactAuthor(edit: Edit, calls: readonly KnownCall[]): Promise<Author | undefined> {
		const open = calls.filter(call => call.files.includes(edit.path) && !call.failed && !call.explainedEditId);
		const candidates = open.filter(call => isDuring(edit, call, EXACT_SLACK_MS));
		const versions = candidates.length > 0 ? await this.context.versions(edit.id) : undefined;
		const call = versions && candidates.find(each => explains(each.effect, versions));
		if (!call) return undefined;
		call.explainedEditId = edit.id;
		this.#contenders.delete(edit.id);
		return authorFor(call, 'exact');
	}

	#likelyAuthor(edit: Edit, calls: readonly KnownCall[]): Author {
		// The client writes it when the person grants a permission, which is always during some call.
		if (isLocalSettings(edit.path)) return {kind: 'other'};
		const score = (call: KnownCall) => plausibility(edit, call);
		const during = calls.filter(call => isDuring(edit, call, CLOCK_SLACK_MS) && hadBegun(edit, call));
		during.sort((a, b) => score(b) - score(a) || endOf(a) - endOf(b) || b.startedAt - a.startedAt);
		const [best] = during;
		if (!best) return {kind: 'other'};
		// With no hook before it, a call's start is a generous guess, which is no ground to suspect it beside another.
		const rivals = during.filter(call => score(call) === score(best) && call.afterEditId !== undefined);
		const agents = rivals.map(({sessionId, agentId}) => ({sessionId, agentId}));
		this.#contenders.set(edit.id, agents);
		return authorFor(best, 'likely');
	}
}
