/**
 * Works out who made each edit, from the tool calls that hooks and transcripts tell of. Either may come first.
 * Invariant: `exact` needs the call's path and input to explain the change, or the client to say that only the call and
 * its hooks were at work on that file. Timing alone gives `likely`.
 */

import {isDeepStrictEqual} from 'node:util';
import type {AuthorNote, LiveLog} from '../../history/recorder/live-log.js';
import type {FileEffect, WritingCall} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';
import {isSameAgent} from '../../model/agent-id.js';
import type {Version} from '../../model/diffs.js';
import type {Author, Edit} from '../../model/edits.js';
import {textsBetween} from './call-chain.js';
import {CallCommits} from './call-commits.js';
import {explains} from './call-effect.js';
import {effectsByFile, filesNamedBy, startsIn} from './call-places.js';
import {authorFor, chooseAuthor} from './choose-author.js';
import type {KnownCall} from './known-call.js';
import {EXACT_SLACK_MS, hasEndedSilently, isAfter, isDuring, MEMORY_MS} from './known-call.js';
import {UntrackedTargets} from './untracked-targets.js';

const COMMAND_KEPT = 120;
/** How many calls on one file are tried together. */
const MOST_CHAINED = 32;

const isExact = ({author}: Edit): boolean => author.kind === 'agent' && author.certainty === 'exact';

const commandOf = ({effect}: WritingCall): string | undefined =>
	effect.kind === 'command' ? effect.text.trim().slice(0, COMMAND_KEPT).split('\n')[0] : undefined;

export class Attribution {
	readonly commits: CallCommits;
	readonly #calls = new Map<string, KnownCall>();
	readonly #untracked: UntrackedTargets;
	/** As they were recorded, oldest first. Their present authors are in the log. */
	#recent: Edit[] = [];

	constructor(private readonly log: LiveLog) {
		this.#untracked = new UntrackedTargets(log);
		this.commits = new CallCommits(log);
	}

	/** Gives whether it has changed any of them. */
	editsRecorded(edits: readonly Edit[]): boolean {
		const oldest = Date.now() - MEMORY_MS;
		for (const call of this.#calls.values()) if (call.startedAt < oldest - MEMORY_MS) this.#forget(call);
		const fresh = edits.filter(edit => edit.author.kind === 'other');
		this.#recent = this.#recent.filter(edit => edit.time > oldest).concat(fresh);
		return this.#calls.size > 0 && this.#attribute(fresh);
	}

	/**
	 * A hook says that the call is about to run. The disk has just been caught up with. Past the hook's deadline the
	 * call may have run already, and only the clock can tell its edits from earlier ones.
	 */
	callBegins(call: WritingCall, deadline: number): void {
		const isHeld = Date.now() < deadline;
		this.agentMovesOn(call, call.startedAt);
		this.#untracked.callBegins(call, isHeld);
		this.commits.callBegins(call, isHeld);
		// Calls that a client does not tell apart are taken for one, which runs on.
		const afterEditId = this.#calls.get(call.toolUseId)?.afterEditId ?? (isHeld ? this.log.lastId : undefined);
		this.#note(call, {isHooked: true, afterEditId, throughEditId: undefined});
	}

	/** A hook says that the call has run. The disk is about to be caught up with. */
	callEnds(call: WritingCall): void {
		if (this.#calls.get(call.toolUseId)?.throughEditId !== undefined) return;
		this.#untracked.callEnds(call);
		this.#note({...call, endedAt: null}, {isHooked: true});
	}

	/** And now it has been. */
	callRecorded(call: WritingCall): void {
		if (this.#calls.get(call.toolUseId)?.throughEditId !== undefined) return;
		this.commits.callEnded(call);
		this.#note(call, {isHooked: true, throughEditId: this.log.lastId});
	}

	/** The agent has been heard of again. `areHooksDone`: the client says that the hooks after its calls have ended. */
	agentMovesOn(agent: AgentId, at: number, areHooksDone = false): void {
		for (const call of this.#callsOf(agent)) {
			// If it only runs beside the next one, the hook after it sets this right. A command may well go on.
			if (call.effect.kind !== 'command') this.#endIfSilent(call, at);
			const isNews = call.followedAt === undefined || (areHooksDone && !call.areHooksDone);
			if (call.throughEditId === undefined || !isNews) continue;
			call.followedAt ??= at;
			call.areHooksDone = areHooksDone;
			this.#rematch(call);
		}
	}

	/** The person is asked about one of the agent's calls. Where it is not said which, it is taken to be the latest. */
	callWaits(agent: AgentId, asked?: Pick<WritingCall, 'tool' | 'paths' | 'effect'>): void {
		const open = this.#callsOf(agent).filter(call => call.endedAt === null);
		if (!asked && open.some(call => call.wasAsked)) return;
		const call = open.findLast(
			({tool, paths, effect}) => !asked || isDeepStrictEqual({tool, paths, effect}, asked),
		);
		if (!call) return;
		call.wasAsked = true;
		this.#rematch(call);
	}

	/** The agent has stopped, so its calls that began and never ended did not run, unless they can end silently. */
	agentStops(agent: AgentId, at: number): void {
		this.agentMovesOn(agent, at);
		for (const call of this.#callsOf(agent)) {
			this.#endIfSilent(call, at);
			if (!hasEndedSilently(call) || call.isClosed) continue;
			call.isClosed = true;
			this.#untracked.callEnds(call);
			this.commits.callEnded(call);
		}
		for (const call of this.#callsOf(agent).filter(({endedAt}) => endedAt === null)) {
			this.commits.callEnded(call);
			this.#forget(call);
			this.#rematch(call);
		}
	}

	runningCommands(): string[] {
		const oldest = Date.now() - MEMORY_MS;
		const open = [...this.#calls.values()].filter(({endedAt, startedAt}) => endedAt === null && startedAt > oldest);
		return open.flatMap(({effect}) => (effect.kind === 'command' ? effect.text : []));
	}

	callWorkedElsewhere(call: WritingCall, projects: readonly string[]): void {
		this.#untracked.note(call, projects, 'other-project');
	}

	callSeenInTranscript(call: WritingCall): void {
		const known = this.#calls.get(call.toolUseId);
		if (!known?.isHooked) {
			if (startsIn(this.log.root, call)) this.#noteUnhooked(call);
			this.#note(call, {isHooked: false});
		} else if (known.endedAt === null && call.endedAt !== null) {
			// A call that the person refused gets no second hook.
			this.commits.callEnded(call);
			this.#note({...known, endedAt: call.endedAt}, {isHooked: true});
		}
	}

	#endIfSilent(call: KnownCall, at: number): void {
		if (!call.mayEndSilently || call.endedAt !== null || call.wasAsked) return;
		call.endedAt = at;
		call.isBackground = call.effect.kind === 'command';
		this.#rematch(call);
	}

	#noteUnhooked(call: WritingCall): void {
		if (call.endedAt === null) {
			this.commits.callBegins(call, false);
		} else {
			this.#untracked.callEnds(call);
			this.commits.callEnded(call);
		}
	}

	#callsOf(agent: AgentId): KnownCall[] {
		return [...this.#calls.values()].filter(call => call.isHooked && isSameAgent(call, agent));
	}

	#forget(call: KnownCall): void {
		this.#calls.delete(call.toolUseId);
		this.#untracked.forget(call);
		this.commits.forget(call);
	}

	#note(call: WritingCall, state: Pick<KnownCall, 'isHooked' | 'afterEditId' | 'throughEditId'>): void {
		const earlier = this.#calls.get(call.toolUseId);
		// The hook after a command gives the folder that it has moved to.
		const files = filesNamedBy(this.log.root, call) ?? earlier?.files;
		if (!files) return;
		const effects = effectsByFile(this.log.root, call);
		const blank = {changed: new Set<string>(), explained: new Set<string>()};
		const known = {...blank, ...earlier, ...call, ...state, files, effects, exit: undefined};
		this.#calls.set(call.toolUseId, known);
		this.#rematch(known);
	}

	#rematch(call: KnownCall): void {
		const isConcerned = (edit: Edit) =>
			call.changed.has(edit.path) || isDuring(edit, call, EXACT_SLACK_MS) || isAfter(edit, call);
		const ids = this.#recent.filter(isConcerned).map(({id}) => id);
		if (ids.length > 0 && this.#attribute(this.log.edits(ids).reverse())) this.log.announce();
	}

	/** Gives whether it has changed any of them. */
	#attribute(edits: readonly Edit[]): boolean {
		const oldest = edits.reduce((time, edit) => Math.min(time, edit.changedAt), Date.now()) - MEMORY_MS / 10;
		const calls = [...this.#calls.values()].filter(call => call.isBackground || (call.endedAt ?? oldest) >= oldest);
		const undecided = edits.filter(edit => !isExact(edit) && !edit.broughtBy);
		const parts = undecided.flatMap(edit => this.#split(edit, calls));
		this.#recent.push(...parts);
		const notes: AuthorNote[] = [];
		for (const edit of [...undecided, ...parts]) {
			const author = this.#exactAuthor(edit, calls) ?? this.#likelyAuthor(edit, calls);
			if (isDeepStrictEqual(author, edit.author)) continue;
			const call = author.kind === 'agent' ? this.#calls.get(author.toolUseId) : undefined;
			call?.changed.add(edit.path);
			const {agentStartedAt, startedAt: saidAt = 0} = call ?? {};
			notes.push({id: edit.id, author, agentStartedAt, command: call && commandOf(call), saidAt});
		}
		this.log.setAuthors(notes);
		return notes.length + parts.length > 0;
	}

	/** A patch that fails may have changed some of its files. */
	#namingCalls(
		edit: Edit,
		calls: readonly KnownCall[],
	): {call: KnownCall; effect: FileEffect; startedAt: number}[] {
		const found = calls.map(call => {
			const effect = call.effects.get(edit.path);
			const mayHaveRun = !call.failed || call.effect.kind === 'files';
			const isOpen = mayHaveRun && !call.explained.has(edit.path) && isDuring(edit, call, EXACT_SLACK_MS);
			return effect && isOpen ? {call, effect, startedAt: call.startedAt} : undefined;
		});
		return found.filter(each => each !== undefined);
	}

	/** Several calls can land in one change to a file. Gives the later parts, if their inputs explain it to the byte. */
	#split(edit: Edit, calls: readonly KnownCall[]): Edit[] {
		const candidates = this.#namingCalls(edit, calls).slice(-MOST_CHAINED);
		const versions = candidates.length > 1 ? this.log.versions(edit.id) : undefined;
		return versions ? this.log.split(edit.id, textsBetween(candidates, versions)) : [];
	}

	#exactAuthor(edit: Edit, calls: readonly KnownCall[]): Author | undefined {
		const candidates = this.#namingCalls(edit, calls);
		const versions = candidates.length > 0 ? this.log.versions(edit.id) : undefined;
		const found =
			versions &&
			candidates.find(({call, effect}) => {
				const before = this.#beforeMove(edit, call, effect) ?? versions.before;
				return explains(effect, {before, after: versions.after});
			});
		found?.call.explained.add(edit.path);
		return found && authorFor(found.call, 'exact');
	}

	/** A client moves a file by writing the new one and deleting the old, so the text that it changed is the old one's. */
	#beforeMove(edit: Edit, call: KnownCall, effect: FileEffect): Version | undefined {
		if (effect.kind !== 'hunks' || effect.movedFrom === undefined || edit.fromPath !== undefined) return undefined;
		const isIt = (each: Edit) => each.path === effect.movedFrom && each.kind === 'delete';
		const deletion = this.#recent.findLast(each => isIt(each) && isDuring(each, call, EXACT_SLACK_MS));
		return (deletion && this.log.versions(deletion.id)?.before) ?? {kind: 'absent'};
	}

	#likelyAuthor(edit: Edit, calls: readonly KnownCall[]): Author {
		// The client writes its settings when the person grants a permission, which is always during some call.
		return this.log.isClientSettings(edit.path) ? {kind: 'other'} : chooseAuthor(edit, calls);
	}
}
