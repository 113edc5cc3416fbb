/**
 * Keeps the concerns in step with the history, whether an instance is running or not.
 * Invariant: one closes only when its cause is seen to be gone, or the person has kept it.
 */
import {isDeepStrictEqual} from 'node:util';
import type {Recorder} from '../../history/recorder/create-recorder.js';
import type {State} from '../../history/state.js';
import {type Cause, type Concern, type ConcernRecord, isOpen, kindOfCause} from '../../model/concerns.js';
import {type Edit, editById} from '../../model/edits.js';
import {causeWords} from '../../model/words/concerns.js';
import type {Remote} from '../../system/remote.js';
import {recheck} from './recheck.js';
import {StoredTexts} from './stored-texts.js';

const KEPT_CLOSED = 200;

export interface Raised extends Pick<ConcernRecord, 'line' | 'places' | 'cause'> {
	edit: Edit;
	/** By default the edit's. */
	path?: string;
	/** The version that the edit left. */
	state: State;
	/** Tells it from the edit's other concerns of its kind. */
	key?: string | number;
}

export const concernId = (editId: number, kind: Cause['kind'], key: Raised['key'] = ''): string =>
	`${editId} ${kind} ${key}`.trim();

const authorshipOf = ({author, changedAt, agentStartedAt}: Edit) => ({author, changedAt, agentStartedAt});

/** An edit can get its author late, and can be undone. */
function withFactsOf(edit: Edit | undefined, record: ConcernRecord): ConcernRecord {
	const {cause} = record;
	if (!edit) return record;
	if (cause.kind !== 'work-lost') return {...record, ...authorshipOf(edit)};
	// Work that was lost with a stash stays with the call that dropped it.
	const author = edit.author.kind === 'agent' ? record.author : edit.author;
	return {...record, author, cause: {...cause, isUndone: edit.undone}};
}

export class ConcernList {
	/** In the order of their edits; a new array with each `refresh`. */
	open: readonly Concern[] = [];
	readonly texts: StoredTexts;
	#records = new Map<string, ConcernRecord>();
	/** As the store has them. */
	#saved = new Map<string, ConcernRecord>();

	constructor(readonly recorder: Remote<Recorder>) {
		this.texts = new StoredTexts(recorder);
	}

	get records(): ConcernRecord[] {
		return [...this.#records.values()];
	}

	get(id: string): ConcernRecord | undefined {
		return this.#records.get(id);
	}

	async load(): Promise<void> {
		this.#records = new Map((await this.recorder.concerns()).map(record => [record.id, record]));
		this.#saved = new Map(this.#records);
	}

	/** Whether the edit only brings back the version that an earlier concern is about, as `git stash pop` does. */
	isBroughtBack({edit, state, line, cause, path = edit.path}: Raised): boolean {
		const isAlike = (record: ConcernRecord) =>
			record.path === path && record.state === state && record.line === line && record.cause.kind === cause.kind;
		return this.records.some(
			record => record.editId < edit.id && record.author.kind === 'agent' && isAlike(record),
		);
	}

	/** Like `update`, it shows after the next `refresh`. */
	raise({edit, key, ...found}: Raised, stands = true): void {
		const id = concernId(edit.id, found.cause.kind, key);
		const facts = {id, path: edit.path, editId: edit.id, asOfEdit: edit.id, ...authorshipOf(edit)};
		this.#records.set(id, {...facts, ...found, stands, isKept: false});
	}

	update(id: string, fields: Partial<ConcernRecord>): void {
		const record = this.#records.get(id);
		if (record) this.#records.set(id, {...record, ...fields});
	}

	/** As keeping their lines in a review would, so that it can be taken back in the same way. */
	async keep(ids: readonly string[]): Promise<void> {
		await this.recorder.keepPlaces(ids.map(id => this.get(id)).filter(record => !!record));
		for (const id of ids) this.update(id, {isKept: true});
	}

	/** Takes in what has been edited, kept and committed, and stores the result. */
	async refresh(edits: readonly Edit[]): Promise<void> {
		await this.#noteKept();
		for (const known of this.records) {
			const record = withFactsOf(editById(edits, known.editId), known);
			this.#records.set(record.id, {...record, ...(await recheck(record, edits, this))});
		}
		await this.#save();
		const open = this.records.filter(isOpen).sort((a, b) => a.editId - b.editId || (a.line ?? 0) - (b.line ?? 0));
		this.open = open.map(({id, cause, path, line, editId, author, changedAt, agentStartedAt}) => {
			const message = causeWords(cause);
			return {id, kind: kindOfCause(cause), path, line, message, editId, author, changedAt, agentStartedAt};
		});
	}

	async #noteKept(): Promise<void> {
		const standing = this.records.filter(({stands}) => stands);
		if (standing.length === 0) return;
		const open = standing.filter(isOpen).map(({editId}) => editId);
		if (open.length > 0) await this.recorder.noteCommitted(open);
		const kept = await this.recorder.areKept(standing.map(({editId, places}) => ({editId, places})));
		for (const [at, {id, isKept}] of standing.entries()) this.update(id, {isKept: kept?.[at] ?? isKept});
	}

	async #save(): Promise<void> {
		const closed = this.records.filter(record => !isOpen(record)).sort((a, b) => b.editId - a.editId);
		const droppedIds = closed.slice(KEPT_CLOSED).map(({id}) => id);
		for (const id of droppedIds) this.#records.delete(id);
		// To look at the same edits again after a restart costs less than a write for each of them.
		const isSaved = (record: ConcernRecord) =>
			isDeepStrictEqual({...this.#saved.get(record.id), asOfEdit: record.asOfEdit}, record);
		const changed = this.records.filter(record => !isSaved(record));
		this.#saved = new Map(this.#records);
		if (changed.length + droppedIds.length > 0) await this.recorder.saveConcerns(changed, droppedIds);
	}
}
