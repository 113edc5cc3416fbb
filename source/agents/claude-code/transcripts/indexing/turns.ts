/**
 * Follows `parentUuid` to tell which agent and which turn each line belongs to, and which turns a rewind left behind.
 * Only a prompt can branch: the results of parallel calls also share a parent, and none of them is abandoned.
 */
import {asText, type Fields} from '../../../../system/fields.js';
import {IdTable} from '../../../../transcripts/indexing/id-table.js';
import {NumberList} from '../../../../transcripts/indexing/number-list.js';
import {timeOf} from '../steps/line-time.js';
import {AgentSteps} from './agent-steps.js';

/** What comes before the first prompt. */
const ROOT = 0;

/** Turns are known by their numbers. An inline subagent is one turn. */
export class Turns {
	readonly own = new AgentSteps(null);
	readonly inline = new Map<string, AgentSteps>();
	current = ROOT;
	readonly #parent = new NumberList();
	readonly #isAbandoned = new NumberList(Uint8Array);
	readonly #from = new NumberList(Float64Array);
	readonly #to = new NumberList(Float64Array);
	readonly #inlineAgents = new Map<number, AgentSteps>();
	readonly #ofLine = new IdTable();
	readonly #ofAgent = new Map<string, number>();
	#latestInline: number | undefined;
	#isChained = false;

	constructor() {
		this.#add(ROOT, 0);
	}

	agentOf(turn: number): AgentSteps {
		return this.#inlineAgents.get(turn) ?? this.own;
	}

	/** `from` is when its prompt came, and `to` when the next one did. */
	describe(turn: number) {
		const isAbandoned = this.#isAbandoned.at(turn) === 1;
		return {agent: this.agentOf(turn), isAbandoned, from: this.#from.at(turn), to: this.#to.at(turn)};
	}

	/** The turn of an earlier line with this uuid. */
	ofLine(uuid: unknown): number | undefined {
		return typeof uuid === 'string' && uuid ? this.#ofLine.get(uuid) : undefined;
	}

	place(raw: Fields, isInline: boolean, isPrompt: boolean): number {
		const parent = this.ofLine(raw.parentUuid);
		const turn = isInline ? this.#placeInline(raw, parent) : this.#placeOwn(raw, parent, isPrompt);
		const uuid = asText(raw.uuid);
		if (uuid) this.#ofLine.set(uuid, turn);
		this.agentOf(turn).startedAt ||= timeOf(raw);
		return turn;
	}

	#add(parent: number, from: number): number {
		this.#isAbandoned.push(0);
		this.#from.push(from);
		this.#to.push(Number.POSITIVE_INFINITY);
		return this.#parent.push(parent);
	}

	#placeInline(raw: Fields, parent: number | undefined): number {
		const named = asText(raw.agentId);
		// In an excerpt the parent may be missing, and then the line goes on from the one before.
		const previous = parent ?? (asText(raw.parentUuid) ? this.#latestInline : undefined);
		const followsOn = !named && previous !== undefined && this.#inlineAgents.has(previous);
		// Inline subagents seldom have an id, so their first line's uuid stands in.
		const agentId = named ?? asText(raw.uuid) ?? `inline-${this.inline.size + 1}`;
		let turn = followsOn ? previous : this.#ofAgent.get(agentId);
		if (turn === undefined) {
			const agent = new AgentSteps(agentId);
			turn = this.#add(ROOT, timeOf(raw));
			this.#ofAgent.set(agentId, turn);
			this.#inlineAgents.set(turn, agent);
			this.inline.set(agentId, agent);
		}
		this.#latestInline = turn;
		return turn;
	}

	#placeOwn(raw: Fields, parent: number | undefined, isPrompt: boolean): number {
		const isParentOwn = parent !== undefined && !this.#inlineAgents.has(parent);
		const known = isParentOwn ? parent : undefined;
		this.#isChained ||= isParentOwn;
		if (!isPrompt) return known ?? this.current;
		// No parent means a rewind to the very start, unless this file names no parents at all.
		const isFreshStart = raw.parentUuid === null && this.#isChained;
		const base = known ?? (isFreshStart ? ROOT : this.current);
		this.#switchTo(base);
		this.#to.set(this.current, timeOf(raw) || Number.POSITIVE_INFINITY);
		this.current = this.#add(base, timeOf(raw));
		return this.current;
	}

	/** Takes up the branch that ends in `base` again, and abandons the current one back to where the two part. */
	#switchTo(base: number): void {
		let fork = base;
		while (this.#isAbandoned.at(fork)) {
			this.#isAbandoned.set(fork, 0);
			fork = this.#parent.at(fork);
		}
		for (let turn = this.current; turn > fork; turn = this.#parent.at(turn)) this.#isAbandoned.set(turn, 1);
	}
}
