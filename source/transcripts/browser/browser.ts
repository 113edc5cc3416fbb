/**
 * All that the Sessions pane can ask for. It runs in a thread of its own and holds the person's position, so that no key is
 * lost however busy it is. Invariant: a request that is still waiting for the index gives way to the next one.
 */
import {giveWay} from '../files/pace.js';
import {IndexCache} from '../../agents/claude-code/transcripts/indexing/index-cache.js';
import {Mark} from '../indexing/rows.js';
import {startsAgent} from '../../agents/claude-code/transcripts/indexing/spawns.js';
import {Matcher} from '../matcher.js';
import {ClaudeHome} from '../../agents/claude-code/transcripts/sessions/claude-home.js';
import {SessionFinder} from '../../agents/claude-code/transcripts/sessions/entries.js';
import {isActive} from '../../agents/claude-code/transcripts/sessions/layout.js';
import {locate, type TranscriptRef} from '../../agents/claude-code/transcripts/sessions/locate.js';
import {type AgentNode, outlineOf} from '../../agents/claude-code/transcripts/sessions/outline.js';
import {Catalog} from './catalog.js';
import {type CallAddress, findCall} from '../../agents/claude-code/transcripts/find-call.js';
import {NavigationStack} from './navigation-stack.js';
import {LIVE_END, type Seek, TranscriptCursor} from './transcript-cursor.js';
import type {BrowserEvent, Direction, SeekOutcome, TurnSpan, ViewOptions} from '../../model/transcript-browser.js';

/** Wants the steps that contain this text, and parses only those whose bytes might. */
function containing(text: string): Seek['isWanted'] {
	const matcher = new Matcher(text);
	return (source, row) =>
		source.linesOf(row).some(line => matcher.mayBeIn(source.line(line))) &&
		matcher.snippetOf(source.step(row).step) !== undefined;
}

export class Browser {
	readonly #home: ClaudeHome;
	readonly #indexes = new IndexCache(path => this.#stack.cursors.some(cursor => cursor.ref.path === path));
	readonly #catalog: Catalog;
	readonly #stack: NavigationStack;
	readonly #options = {showsAll: false, showsRaw: false};
	#requests = 0;
	/** Where the search that is being typed began. */
	#searchOrigin: {cursor: TranscriptCursor; position: number} | undefined;

	constructor(
		claudeDir: string,
		readonly root: string,
		emit: (event: BrowserEvent) => void,
	) {
		this.#home = new ClaudeHome(claudeDir);
		this.#catalog = new Catalog(new SessionFinder(this.#home, root, 'repository'), this.#indexes, emit);
		this.#stack = new NavigationStack(emit, path => this.#catalog.touch(path));
	}

	list = (isAll: boolean): Promise<void> => this.#catalog.list(isAll);
	want = (sessionPaths: string[]): void => this.#catalog.want(sessionPaths);

	setHeight(rows: number): void {
		this.#stack.radius = rows;
		this.#stack.publish();
	}

	async openNamed(target: string): Promise<void> {
		await this.open(await locate(this.#home, target));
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

	jump(kind: 'prompt' | 'error' | 'edit', direction: Direction): Promise<SeekOutcome> {
		return this.#seek({direction, isWanted: (source, row) => source.index.rows.has(row, Mark[kind])});
	}

	findNext(text: string, direction: Direction): Promise<SeekOutcome> {
		return this.#seek({direction, wraps: true, isWanted: containing(text)});
	}

	/** Each call starts from where the typing began: forwards, or backwards from the live end. No text goes back there. */
	async findAsTyped(text: string, isFinal: boolean): Promise<SeekOutcome> {
		const {top: cursor} = this.#stack;
		if (!cursor) return 'cancelled';
		const from = this.#searchOrigin?.cursor === cursor ? this.#searchOrigin.position : cursor.position;
		this.#searchOrigin = isFinal ? undefined : {cursor, position: from};
		if (text)
			return this.#seek({direction: from === LIVE_END ? -1 : 1, from, wraps: true, isWanted: containing(text)});
		this.#begin();
		cursor.goTo(from);
		this.#stack.publish();
		return 'cancelled';
	}

	/** Goes into the subagent that the selected call started. */
	async enter(): Promise<'entered' | 'missing' | 'no-subagent' | 'cancelled'> {
		const isCancelled = this.#begin();
		const {top, cursors} = this.#stack;
		const selected = top?.rowAt(top.position);
		const call = selected?.source.opening(selected.row).step;
		if (!top || !selected || call?.kind !== 'call') return 'no-subagent';
		if (!startsAgent(call.name) && !top.transcript.isWhole) return 'no-subagent';
		const agent = (await this.#agents(top, isCancelled)).find(each => each.toolUseId === call.id);
		if (isCancelled()) return 'cancelled';
		if (!agent) return startsAgent(call.name) ? 'missing' : 'no-subagent';
		top.position = selected.source.index.rows.position(selected.row);
		await this.#stack.show([...cursors, this.#cursorIn(agent)]);
		return 'entered';
	}

	/** Swaps the open subagent for the next one of the same parent, such as another agent of a workflow. */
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

	async reveal(call: CallAddress): Promise<boolean> {
		this.#begin();
		const found = await findCall(this.#home, this.#indexes, this.root, call);
		if (!found) return false;
		const cursor = this.#cursorAt(found.ref);
		cursor.position = found.position;
		await this.#stack.show([cursor]);
		return true;
	}

	/** The session's turn that a step is part of, and the subagents that it started. */
	async surroundings(position: number): Promise<{turn?: TurnSpan; startedAgentIds: string[]}> {
		const {top} = this.#stack;
		if (!top) return {startedAgentIds: []};
		const session = this.#indexes.transcript(top.ref.sessionPath);
		await Promise.all([session.catchUp(), top.transcript.catchUp()]);
		const found = top.rowAt(position);
		if (!found) return {startedAgentIds: []};
		const {time, toolUseId} = found.source.row(found.row);
		const turn = top.ref.agentId === null ? found.source.index.turnOf(found.row) : session.index.turns.during(time);
		const agents = toolUseId ? await this.#agents(top) : [];
		const startedAgentIds = agents.filter(agent => agent.toolUseId === toolUseId).map(agent => agent.agentId);
		return {turn: turn.from ? {from: turn.from, to: turn.to} : undefined, startedAgentIds};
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

	async #agents({ref}: TranscriptCursor, isCancelled?: () => boolean): Promise<AgentNode[]> {
		return (await outlineOf(this.#home, this.#indexes, ref.sessionPath, isCancelled)).agents;
	}

	#cursorAt({sessionPath, path, agentId}: TranscriptRef): TranscriptCursor {
		return new TranscriptCursor({sessionPath, path, agentId}, this.#indexes.transcript(path), this.#options);
	}

	/** One that is still at work is followed, and any other is read from its prompt on. */
	#cursorIn(agent: AgentNode): TranscriptCursor {
		const cursor = this.#cursorAt(agent);
		if (agent.ending || !isActive(agent.writtenAt)) cursor.position = 0;
		return cursor;
	}
}
