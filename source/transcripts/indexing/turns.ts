/**
 * Follows `parentUuid` to tell which agent and which turn each line belongs to, and which turns a rewind left behind.
 * Only a prompt can branch: the results of parallel calls also share a parent, and none of them is abandoned.
 */
import {asText, type Fields, timeOf} from '../fields.js';
import {IdTable} from './id-table.js';
import {Lane} from './lane.js';

export interface Turn {
	id: number;
	lane: Lane;
	parent: Turn | undefined;
	isAbandoned: boolean;
	/** When its prompt came, and when the next one did. */
	from: number;
	to: number;
}

export class Turns {
	readonly own = new Lane(null);
	readonly inline = new Map<string, Lane>();
	readonly #all: Turn[] = [];
	readonly #root = this.#add(this.own, undefined, 0);
	readonly #ofLine = new IdTable();
	readonly #ofAgent = new Map<string, Turn>();
	#current = this.#root;
	#latestInline: Turn | undefined;
	#isChained = false;

	get current(): Turn {
		return this.#current;
	}

	byId(id: number): Turn {
		return this.#all[id] ?? this.#root;
	}

	/** The turn of the file's own agent that was under way at that time. */
	during(time: number): Turn | undefined {
		return this.#all.findLast(turn => turn.lane === this.own && turn.parent && turn.from <= time);
	}

	/** The turn of an earlier line with this uuid. */
	ofLine(uuid: unknown): Turn | undefined {
		const id = typeof uuid === 'string' && uuid ? this.#ofLine.get(uuid) : undefined;
		return id === undefined ? undefined : this.byId(id);
	}

	place(raw: Fields, isInline: boolean, isPrompt: boolean): Turn {
		const parent = this.ofLine(raw.parentUuid);
		const turn = isInline ? this.#placeInline(raw, parent) : this.#placeOwn(raw, parent, isPrompt);
		const uuid = asText(raw.uuid);
		if (uuid) this.#ofLine.set(uuid, turn.id);
		turn.lane.startedAt ||= timeOf(raw);
		return turn;
	}

	#add(lane: Lane, parent: Turn | undefined, from: number): Turn {
		const turn = {id: this.#all.length, lane, parent, isAbandoned: false, from, to: Number.POSITIVE_INFINITY};
		this.#all.push(turn);
		return turn;
	}

	#placeInline(raw: Fields, parent: Turn | undefined): Turn {
		const named = asText(raw.agentId);
		const followsOn = parent ? parent.lane !== this.own && parent : asText(raw.parentUuid) && this.#latestInline;
		// These subagents seldom have an id, so their first line's uuid stands in.
		const agentId = named ?? asText(raw.uuid) ?? `inline-${this.inline.size + 1}`;
		let turn = (!named && followsOn) || this.#ofAgent.get(agentId);
		if (!turn) {
			turn = this.#add(new Lane(agentId), undefined, timeOf(raw));
			this.#ofAgent.set(agentId, turn);
			this.inline.set(agentId, turn.lane);
		}
		this.#latestInline = turn;
		return turn;
	}

	#placeOwn(raw: Fields, parent: Turn | undefined, isPrompt: boolean): Turn {
		const known = parent?.lane === this.own ? parent : undefined;
		this.#isChained ||= known !== undefined;
		if (!isPrompt) return known ?? this.#current;
		// No parent means a rewind to the very start, unless this file names no parents at all.
		const base = known ?? (raw.parentUuid === null && this.#isChained ? this.#root : this.#current);
		this.#switchTo(base);
		this.#current.to = timeOf(raw) || this.#current.to;
		this.#current = this.#add(this.own, base, timeOf(raw));
		return this.#current;
	}

	#switchTo(base: Turn): void {
		let fork = base;
		for (; fork.isAbandoned && fork.parent; fork = fork.parent) fork.isAbandoned = false;
		for (let turn = this.#current; turn !== fork && turn.parent; turn = turn.parent) turn.isAbandoned = true;
	}
}
