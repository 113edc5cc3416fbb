/** The log of edits, mirrored from the store so that the screen never waits for it. */
import type {Edit} from '../history/types.js';
import {FileLog} from './file-log.js';
import type {Recorder} from './recorder/types.js';

export type EditNote = Parameters<Recorder['annotate']>[0][number];

export const pathsOf = ({path, fromPath}: Pick<Edit, 'path' | 'fromPath'>): string[] =>
	fromPath ? [fromPath, path] : [path];

export class Timeline {
	readonly #edits = new Map<number, Edit>();
	readonly #files = new Map<string, FileLog>();
	#unsaved = new Map<number, EditNote>();
	#list: readonly Edit[] | undefined;
	/** Those that introduced an error or a warning. */
	readonly breaking = new Set<Edit>();
	latestId = 0;

	constructor(private readonly save: (notes: EditNote[]) => void) {}

	/** Oldest first. The same array until edits are added, undone or dropped; authors and counts change in place. */
	get edits(): readonly Edit[] {
		this.#list ??= [...this.#edits.values()];
		return this.#list;
	}

	/** In the order of their latest edits, oldest first. */
	get files(): FileLog[] {
		return [...this.#files.values()];
	}

	get(id: number | null | undefined): Edit | undefined {
		return this.#edits.get(id ?? 0);
	}

	/** The edit to hold to account for what came with this one: for a redo, the edit that it brought back. */
	behind(id: number | null): Edit | undefined {
		const edit = this.get(id);
		return edit?.kind === 'redo'
			? (this.#files.get(edit.path)?.stack.find(each => each.id < edit.id) ?? edit)
			: edit;
	}

	add(edits: readonly Edit[]): void {
		for (const edit of edits) {
			this.#edits.set(edit.id, edit);
			if (edit.introduced > 0) this.breaking.add(edit);
			this.latestId = Math.max(this.latestId, edit.id);
			for (const path of pathsOf(edit)) {
				const earlier = this.#files.get(path)?.edits ?? [];
				this.#files.delete(path);
				this.#files.set(path, new FileLog(path, [...earlier, edit]));
			}
			this.#list = undefined;
		}
	}

	revise(edits: readonly Edit[], droppedIds: readonly number[]): void {
		const touched = new Set([...edits, ...droppedIds.flatMap(id => this.#edits.get(id) ?? [])].flatMap(pathsOf));
		for (const {id, undone, unrestorable, lines} of edits)
			Object.assign(this.#edits.get(id) ?? {}, {undone, unrestorable, lines});
		for (const id of droppedIds) {
			this.breaking.delete(this.#edits.get(id) as Edit);
			this.#edits.delete(id);
		}
		for (const path of touched) {
			const kept = this.#files.get(path)?.edits.filter(edit => this.#edits.has(edit.id)) ?? [];
			if (kept.length > 0) this.#files.set(path, new FileLog(path, kept));
			else this.#files.delete(path);
		}
		this.#list = undefined;
	}

	annotate(note: EditNote): void {
		const edit = this.#edits.get(note.id);
		if (!edit) return;
		Object.assign(edit, note);
		if (edit.introduced > 0) this.breaking.add(edit);
		if (this.#unsaved.size === 0) setImmediate(() => this.flush());
		this.#unsaved.set(note.id, {...this.#unsaved.get(note.id), ...note});
	}

	/** Sends the notes to the store as one write. */
	flush(): void {
		if (this.#unsaved.size > 0) this.save([...this.#unsaved.values()]);
		this.#unsaved = new Map();
	}
}
