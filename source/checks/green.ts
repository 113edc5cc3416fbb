/**
 * Keeps the last moment with no new errors, for `rewind --green`.
 * Servers read the disk themselves, so a clean result may be owed to a write that was not yet recorded. A moment is
 * therefore held back until it is known that no such write preceded it.
 */
import type {Edit} from '../model/edits.js';

// Longer than the watcher takes to report a write.
const HOLD_MS = 1500;
// File times come from a coarser clock than Date.now().
const CLOCK_SLACK_MS = 15;

/** A value by the baseline in force, and by the first. */
interface ByBaseline<Value> {
	current: Value;
	first: Value;
}

export class GreenMoment {
	#editIds: ByBaseline<number | undefined> = {current: undefined, first: undefined};
	#hasSettled = false;
	#held: {editId: number; isClean: ByBaseline<boolean>; at: number; timer: NodeJS.Timeout} | undefined;

	constructor(private readonly save: (editId: number | undefined) => void) {}

	get editId(): number | undefined {
		return this.#editIds.current;
	}

	get editIdByFirstBaseline(): number | undefined {
		return this.#editIds.first;
	}

	/** Takes over what the store holds. */
	load(current: number | undefined, first: number | undefined): void {
		this.#editIds = {current, first};
	}

	/** The tree that a baseline is taken from has no new errors, even if edits came before any server had answered. */
	baselineFound(editId: number): void {
		if (this.#hasSettled || this.#editIds.first !== undefined || this.editId !== undefined) return;
		this.#editIds = {current: editId, first: editId};
		this.save(editId);
	}

	restoreBaseline(): void {
		if (this.#held) this.#held.isClean.current = this.#held.isClean.first;
		this.#editIds.current = this.#editIds.first;
		this.save(this.editId);
	}

	settled(editId: number, isClean: ByBaseline<boolean>): void {
		this.#hasSettled = true;
		if (!isClean.current && !isClean.first) return;
		this.confirm();
		const timer = setTimeout(() => this.confirm(), HOLD_MS).unref();
		this.#held = {editId, isClean, at: Date.now(), timer};
	}

	editsRecorded(edits: readonly Edit[]): void {
		const held = this.#held;
		if (!held || edits.length === 0) return;
		this.#end(edits.every(edit => edit.changedAt >= held.at - CLOCK_SLACK_MS));
	}

	/** For when every write so far has been recorded. */
	confirm(): void {
		this.#end(true);
	}

	#end(isGreen: boolean): void {
		if (!this.#held) return;
		const {editId, isClean, timer} = this.#held;
		clearTimeout(timer);
		this.#held = undefined;
		if (isGreen && isClean.first) this.#editIds.first = editId;
		if (!isGreen || !isClean.current) return;
		this.#editIds.current = editId;
		this.save(editId);
	}
}
