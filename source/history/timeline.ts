/**
 * The log of edits, mirrored from the store so that the model never waits for it.
 * Invariant: an edit is replaced, never changed.
 */
import {isDeepStrictEqual} from 'node:util';
import {isError} from '../model/counts.js';
import type {Edit} from '../model/edits.js';
import {pathsOf} from '../model/edits.js';
import type {FileStack} from '../model/model.js';
import type {ProblemChange} from '../model/problems.js';
import {keepIfEqual} from '../system/keep-if-equal.js';
import {sharing} from '../system/sharing.js';
import type {EditNote} from './recorder/types.js';
import {UndoStacks} from './stacks.js';

export class Timeline {
	readonly #edits = new Map<number, Edit>();
	readonly #stacks: UndoStacks;
	/** By path, the latest edit to or from it. */
	readonly #latestIds = new Map<string, number>();
	readonly #files = new Map<string, FileStack>();
	/** The paths for which `#files` is out of date. */
	readonly #stale = new Set<string>();
	readonly #share = sharing();
	#unsaved = new Map<number, EditNote>();
	#list: readonly Edit[] | undefined;
	#fileList: readonly FileStack[] | undefined;
	latestId = 0;

	constructor(
		editsPerFile: number,
		private readonly listener: {save(notes: EditNote[]): void; onChange(): void},
	) {
		this.#stacks = new UndoStacks(editsPerFile);
	}

	/** Oldest first. */
	get edits(): readonly Edit[] {
		this.#list ??= [...this.#edits.values()];
		return this.#list;
	}

	/** Each under its present name, the one edited last first. */
	get files(): readonly FileStack[] {
		for (const path of this.#stale) {
			const latest = this.get(this.#latestIds.get(path));
			const file = latest?.path === path && {path, latest, stack: this.#stacks.entries(path)};
			if (file) this.#files.set(path, keepIfEqual(this.#files.get(path), file));
			else this.#files.delete(path);
		}
		this.#stale.clear();
		this.#fileList ??= [...this.#files.values()].sort((a, b) => b.latest.id - a.latest.id);
		return this.#fileList;
	}

	get(id: number | null | undefined): Edit | undefined {
		return this.#edits.get(id ?? 0);
	}

	/** They are added all at once, so that nobody takes a part of the log for the whole. */
	async load(windows: AsyncIterable<readonly Edit[]>): Promise<void> {
		const edits: Edit[] = [];
		for await (const window of windows) for (const edit of window) edits.push(this.#compact(edit));
		for (const edit of edits) this.#append(edit);
	}

	add(edits: readonly Edit[]): void {
		for (const edit of edits) this.#append(this.#compact(edit));
	}

	#append(edit: Edit): void {
		this.latestId = Math.max(this.latestId, edit.id);
		this.#noteLatest(edit);
		this.#put(edit);
	}

	revise(edits: readonly Edit[], droppedIds: readonly number[]): void {
		// Problems are counted here, so the store's counts may lag behind.
		for (const edit of edits) {
			const {introduced, introducedWarnings, fixed} = this.get(edit.id) ?? edit;
			this.#replace(edit.id, {...edit, introduced, introducedWarnings, fixed});
		}
		const dropped = droppedIds.map(id => this.get(id)).filter(edit => !!edit);
		this.#stacks.drop(dropped);
		for (const edit of dropped) {
			this.#edits.delete(edit.id);
			this.#changed(edit);
		}
		const hasLostLatest = dropped.flatMap(pathsOf).some(path => !this.get(this.#latestIds.get(path)));
		if (!hasLostLatest) return;
		this.#latestIds.clear();
		for (const edit of this.#edits.values()) this.#noteLatest(edit);
	}

	/** Counts an error or a warning that an edit has introduced or fixed. */
	countChange({editId: id, change, diagnostic, isRepeat}: ProblemChange): void {
		const edit = this.get(id);
		if (!edit || isRepeat) return;
		const isNewWarning = change === 'introduced' && !isError({diagnostic});
		const introducedWarnings = edit.introducedWarnings + Number(isNewWarning);
		const field = change === 'gone' ? 'fixed' : change;
		this.#annotate({id, [field]: edit[field] + 1, introducedWarnings});
	}

	#annotate(note: EditNote): void {
		this.#replace(note.id, note);
		if (this.#unsaved.size === 0) setImmediate(() => this.flush());
		this.#unsaved.set(note.id, {...this.#unsaved.get(note.id), ...note});
	}

	/** Sends the notes to the store as one write. */
	flush(): void {
		if (this.#unsaved.size > 0) this.listener.save([...this.#unsaved.values()]);
		this.#unsaved = new Map();
	}

	#replace(id: number, fields: Partial<Edit>): void {
		const edit = this.get(id);
		if (!edit) return;
		const isAsItIs = ([name, value]: [string, unknown]) => isDeepStrictEqual(Reflect.get(edit, name), value);
		if (!Object.entries(fields).every(isAsItIs)) this.#put({...edit, ...fields});
	}

	/** The whole log is held here, so what many edits have in common is held once. */
	#compact(edit: Edit): Edit {
		// Parsing gives an object of just the size that its fields need, without those that are undefined.
		const copy: Edit = JSON.parse(JSON.stringify(edit));
		const {author} = copy;
		copy.path = this.#share(copy.path);
		copy.lines = this.#share(copy.lines);
		if (copy.checkout) copy.checkout = this.#share(copy.checkout);
		if (copy.command) copy.command = this.#share(copy.command);
		if (author.kind !== 'agent') return copy;
		author.sessionId = this.#share(author.sessionId);
		author.agentId = this.#share(author.agentId);
		return copy;
	}

	#put(edit: Edit): void {
		this.#edits.set(edit.id, edit);
		this.#stacks.update([edit]);
		this.#changed(edit);
	}

	#noteLatest(edit: Edit): void {
		for (const path of pathsOf(edit)) this.#latestIds.set(path, edit.id);
	}

	#changed(edit: Edit): void {
		for (const path of pathsOf(edit)) this.#stale.add(path);
		this.#list = undefined;
		this.#fileList = undefined;
		this.listener.onChange();
	}
}
