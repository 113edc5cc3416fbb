/**
 * The log of edits, mirrored from the store so that the model never waits for it.
 * Invariant: an edit is replaced, never changed.
 */
import {isDeepStrictEqual} from 'node:util';
import {isError} from '../diagnostics/counts.js';
import type {Effect} from '../diagnostics/ledger.js';
import {undoStacks} from '../history/stacks.js';
import type {Edit} from '../history/types.js';
import type {FileStack} from './api/model.js';
import {keepIfEqual} from './model-store.js';
import type {Recorder} from './recorder/types.js';

export type EditNote = Parameters<Recorder['annotate']>[0][number];

export const pathsOf = ({path, fromPath}: Pick<Edit, 'path' | 'fromPath'>): string[] =>
	fromPath ? [fromPath, path] : [path];

interface EditedFile {
	/** Of the edits to and from the path, oldest first. */
	ids: number[];
	shown?: FileStack;
	isStale: boolean;
}

export class Timeline {
	readonly #edits = new Map<number, Edit>();
	/** In the order of their latest edits, oldest first. */
	readonly #files = new Map<string, EditedFile>();
	#unsaved = new Map<number, EditNote>();
	#list: readonly Edit[] | undefined;
	#fileList: readonly FileStack[] | undefined;
	latestId = 0;

	constructor(private readonly listener: {save(notes: EditNote[]): void; onChange(): void}) {}

	/** Oldest first. */
	get edits(): readonly Edit[] {
		this.#list ??= [...this.#edits.values()];
		return this.#list;
	}

	/** Each under its present name, the one edited last first. */
	get files(): readonly FileStack[] {
		this.#fileList ??= Array.from(this.#files, ([path, file]) => this.#stackOf(path, file))
			.filter(({path, latest}) => latest.path === path)
			.reverse();
		return this.#fileList;
	}

	get(id: number | null | undefined): Edit | undefined {
		return this.#edits.get(id ?? 0);
	}

	add(edits: readonly Edit[]): void {
		for (const edit of edits) {
			this.latestId = Math.max(this.latestId, edit.id);
			for (const path of pathsOf(edit)) {
				const file = this.#files.get(path) ?? {ids: [], isStale: true};
				file.ids.push(edit.id);
				this.#files.delete(path);
				this.#files.set(path, file);
			}
			this.#edits.set(edit.id, edit);
			this.#changed(edit);
		}
	}

	revise(edits: readonly Edit[], droppedIds: readonly number[]): void {
		// The store's authors and counts may lag behind those here.
		for (const {id, undone, unrestorable, lines} of edits) this.#replace(id, {undone, unrestorable, lines});
		const dropped = droppedIds.flatMap(id => this.get(id) ?? []);
		for (const edit of dropped) {
			this.#edits.delete(edit.id);
			this.#changed(edit);
		}
		for (const path of new Set(dropped.flatMap(pathsOf))) {
			const file = this.#files.get(path) as EditedFile;
			file.ids = file.ids.filter(id => this.#edits.has(id));
			if (file.ids.length === 0) this.#files.delete(path);
		}
	}

	/** Counts an error or a warning that came or went with an edit. */
	countEffect({editId: id, change, diagnostic}: Effect): void {
		const edit = this.get(id);
		if (!edit) return;
		const isNewWarning = change === 'introduced' && !isError({diagnostic});
		this.annotate({
			id,
			[change]: edit[change] + 1,
			introducedWarnings: edit.introducedWarnings + Number(isNewWarning),
		});
	}

	annotate(note: EditNote): void {
		if (!this.#edits.has(note.id)) return;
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
		const isSame = Object.entries(fields).every(([name, value]) =>
			isDeepStrictEqual(Reflect.get(edit, name), value),
		);
		if (isSame) return;
		this.#edits.set(id, {...edit, ...fields});
		this.#changed(edit);
	}

	#changed(edit: Edit): void {
		for (const path of pathsOf(edit)) (this.#files.get(path) as EditedFile).isStale = true;
		this.#list = undefined;
		this.#fileList = undefined;
		this.listener.onChange();
	}

	#stackOf(path: string, file: EditedFile): FileStack {
		if (file.shown && !file.isStale) return file.shown;
		const edits = file.ids.flatMap(id => this.get(id) ?? []);
		file.shown = keepIfEqual(file.shown, {
			path,
			latest: edits.at(-1) as Edit,
			stack: undoStacks(edits).entries(path),
		});
		file.isStale = false;
		return file.shown;
	}
}
