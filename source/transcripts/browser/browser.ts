/**
 * All that the Sessions pane can ask for. The browser runs in a thread of its own and holds the person's position, so that
 * no key is lost however busy it is. Invariant: a request that still waits for a transcript gives way to the next one.
 */

import {isActive, mainAgentOf, type Subagent, type TranscriptRef} from '../../model/sessions.js';
import type {
	BrowserActions,
	BrowserEvent,
	CallAddress,
	Direction,
	JumpTarget,
	SeekOutcome,
	TurnSpan,
	ViewOptions,
} from '../../model/transcript-browser.js';
import {UserError} from '../../system/errors.js';
import {statOf} from '../../system/stats.js';
import {giveWay} from '../files/pace.js';
import {locate, sessionById} from '../locate.js';
import {Matcher} from '../matcher.js';
import type {ClientReader, StepList} from '../reader.js';
import {saidBefore} from '../said.js';
import {readWhole} from '../step-lists.js';
import {Catalog} from './catalog.js';
import {NavigationStack} from './navigation-stack.js';
import {LIVE_END, type Seek, TranscriptCursor} from './transcript-cursor.js';

function containing(text: string): Seek['isWanted'] {
	const matcher = new Matcher(text);
	return (list, offset) => list.contains(offset, matcher);
}

/** The turn that was under way at that time. */
function turnDuring(steps: StepList, time: number): TurnSpan | undefined {
	for (let offset = steps.length - 1; offset >= 0; offset--) {
		const turn = steps.isA(offset, 'prompt') ? steps.turnOf(offset) : undefined;
		if (turn && turn.from <= time) return turn;
	}
	return undefined;
}

export class Browser implements BrowserActions {
	readonly #catalog: Catalog;
	readonly #stack: NavigationStack;
	readonly #options = {showsAll: false, showsRaw: false};
	readonly #stopWatches: (() => void)[];
	#requests = 0;
	/** Where the search that is being typed began. */
	#searchOrigin: {cursor: TranscriptCursor; position: number} | undefined;

	constructor(
		readonly readers: readonly ClientReader[],
		emit: (event: BrowserEvent) => void,
	) {
		this.#stack = new NavigationStack(emit);
		this.#catalog = new Catalog(readers, emit, () => this.#stack.top?.ref);
		this.#stopWatches = readers.map(reader =>
			reader.watch((sessionKey, writtenAt) => {
				this.#catalog.touch(reader, sessionKey, writtenAt);
				if (sessionKey === this.#stack.top?.ref.sessionKey) this.#stack.catchUpSoon();
			}),
		);
		const clients = readers.map(({name, label, resumeCommand, place, homeVariable}) => ({
			name,
			label,
			resumeCommand,
			place,
			homeVariable,
		}));
		emit({kind: 'clients', clients});
	}

	/** For a browser that has no thread to end with. */
	async close(): Promise<void> {
		await this.#stack.show([]);
		for (const stop of this.#stopWatches) stop();
	}

	list = (isAll: boolean): Promise<void> => this.#catalog.list(isAll);
	want = (sessionKeys: string[]): void => this.#catalog.want(sessionKeys);

	setHeight(rows: number): void {
		this.#stack.radius = rows;
		this.#stack.publish();
	}

	async openNamed(target: string): Promise<void> {
		const {ref} = await locate(this.readers, target);
		this.#begin();
		const cursor = this.#cursorAt(ref);
		await this.#stack.show([cursor]);
		const {error, path} = cursor.transcript.state();
		// A transcript that is gone may come back, and the pane waits for it.
		if (error && statOf(path)) throw new UserError(error);
	}

	async open(ref: TranscriptRef): Promise<void> {
		this.#begin();
		await this.#stack.show([this.#cursorAt(ref)]);
	}

	async back(): Promise<void> {
		this.#begin();
		await this.#stack.show(this.#stack.cursors.slice(0, -1));
	}

	async move(distance: number): Promise<void> {
		this.#begin();
		const {top} = this.#stack;
		top?.move(distance);
		if (top && !Number.isFinite(distance)) await this.#stack.readAround(top);
		this.#stack.publish();
		giveWay();
	}

	toggle(option: keyof ViewOptions): void {
		const {top} = this.#stack;
		if (option !== 'isUnfolded') this.#options[option] = !this.#options[option];
		else if (top) {
			// New steps would otherwise take away what was just unfolded.
			top.stay();
			top.isUnfolded = !top.isUnfolded;
		}
		this.#stack.publish();
	}

	jump(target: JumpTarget, direction: Direction): Promise<SeekOutcome> {
		return this.#seek({direction, isWanted: (list, offset) => list.isA(offset, target)});
	}

	findNext(text: string, direction: Direction): Promise<SeekOutcome> {
		return this.#seek({direction, wraps: true, isWanted: containing(text)});
	}

	async findAsTyped(text: string, isFinal: boolean): Promise<SeekOutcome> {
		const {top: cursor} = this.#stack;
		if (!cursor) return 'cancelled';
		const from = this.#searchOrigin?.cursor === cursor ? this.#searchOrigin.position : cursor.position;
		this.#searchOrigin = isFinal ? undefined : {cursor, position: from};
		const direction = from === LIVE_END ? -1 : 1;
		if (text) return this.#seek({direction, from, wraps: true, isWanted: containing(text)});
		this.#begin();
		cursor.goTo(from);
		this.#stack.publish();
		return 'cancelled';
	}

	async enter(): ReturnType<BrowserActions['enter']> {
		const isCancelled = this.#begin();
		const {top, cursors} = this.#stack;
		if (!top) return 'no-subagent';
		const {list, offset} = top.at(top.position);
		const call = list.length > 0 ? list.row(offset) : undefined;
		if (call?.kind !== 'call') return 'no-subagent';
		// Other tools can start a subagent too, but that is not worth waiting for a large transcript.
		const startsAgent = call.tool === 'subagent';
		if (!startsAgent && !top.transcript.state().isWhole) return 'no-subagent';
		const agent = (await this.#agents(top, isCancelled)).find(each => each.toolUseId === call.toolUseId);
		if (isCancelled()) return 'cancelled';
		if (!agent) return startsAgent ? 'missing' : 'no-subagent';
		top.position = call.position;
		await this.#stack.show([...cursors, this.#cursorIn(agent)]);
		return 'entered';
	}

	async nextSibling(direction: Direction): Promise<SeekOutcome> {
		const isCancelled = this.#begin();
		const {top, cursors} = this.#stack;
		const agents = top ? await this.#agents(top, isCancelled) : [];
		if (isCancelled()) return 'cancelled';
		const self = agents.find(agent => agent.agentId === top?.ref.agentId);
		const siblings = agents.filter(agent => agent.parentAgentId === self?.parentAgentId);
		const next = self && siblings[siblings.indexOf(self) + direction];
		if (next) await this.#stack.show([...cursors.slice(0, -1), this.#cursorIn(next)]);
		return next ? 'found' : 'none';
	}

	/** Looks in the named agent's transcript first, and then in the session's others. */
	async reveal({sessionId, agentId, toolUseId}: CallAddress): Promise<boolean> {
		this.#begin();
		const located = await sessionById(this.readers, sessionId);
		if (!located) return false;
		const {reader, ref: session} = located;
		const refs = [session, ...(await reader.subagentRefs(session))];
		const isNamed = (ref: TranscriptRef) => Number(ref.agentId === agentId);
		for (const ref of refs.sort((a, b) => isNamed(b) - isNamed(a))) {
			const found = await reader.findCall(ref, toolUseId);
			if (!found) continue;
			const cursor = this.#cursorAt(found.ref);
			cursor.position = found.position;
			await this.#stack.show([cursor]);
			return true;
		}
		return false;
	}

	saidBefore(calls: CallAddress[]): Promise<Record<string, string>> {
		return saidBefore(this.readers, calls);
	}

	async surroundings(position: number): ReturnType<BrowserActions['surroundings']> {
		const {top} = this.#stack;
		if (!top) return {startedAgentIds: []};
		const {ref, transcript} = top;
		const [session] = await Promise.all([readWhole(this.#readerOf(ref), mainAgentOf(ref)), transcript.catchUp()]);
		const {list, offset} = top.at(position);
		if (list.length === 0) return {startedAgentIds: []};
		const {time, toolUseId} = list.row(offset);
		const turn = ref.agentId === null ? list.turnOf(offset) : turnDuring(session.steps, time);
		const agents = toolUseId ? await this.#agents(top) : [];
		const startedAgentIds = agents.filter(agent => agent.toolUseId === toolUseId).map(agent => agent.agentId);
		return {turn: turn?.from ? turn : undefined, startedAgentIds};
	}

	/** Starts a request, and gives the way to tell that a later one has come. */
	#begin(): () => boolean {
		const request = ++this.#requests;
		return () => request !== this.#requests;
	}

	async #seek(seek: Seek): Promise<SeekOutcome> {
		const isCancelled = this.#begin();
		const {top} = this.#stack;
		return top ? this.#stack.withProgress(top.seek(seek, isCancelled)) : 'cancelled';
	}

	#readerOf({client}: TranscriptRef): ClientReader {
		return this.readers.find(reader => reader.name === client) as ClientReader;
	}

	async #agents({ref}: TranscriptCursor, isCancelled?: () => boolean): Promise<Subagent[]> {
		return (await this.#readerOf(ref).outline(mainAgentOf(ref), isCancelled)).agents;
	}

	#cursorAt({client, sessionId, agentId, sessionKey, transcriptKey}: TranscriptRef): TranscriptCursor {
		const ref = {client, sessionId, agentId, sessionKey, transcriptKey};
		const transcript = this.#readerOf(ref).open(ref, () => {
			this.#stack.catchUpSoon();
			this.#catalog.outdate(sessionKey);
		});
		return new TranscriptCursor(ref, transcript, this.#options);
	}

	/** A subagent that is still at work is followed, and any other is read from its prompt on. */
	#cursorIn(agent: Subagent): TranscriptCursor {
		const cursor = this.#cursorAt(agent);
		if (agent.ending || !isActive(agent.writtenAt)) cursor.position = 0;
		return cursor;
	}
}
