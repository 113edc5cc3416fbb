/** The log as it is seen by whoever decides authors. It is for the recorder's own thread, and nothing in it waits. */
import {isUtf8} from 'node:buffer';
import type {Version} from '../../model/diffs.js';
import type {Edit} from '../../model/edits.js';
import type {OutsideWrite} from '../../model/outside-writes.js';
import type {AgentCommit} from '../../model/turns.js';
import type {Reading} from '../disk.js';
import {Disk} from '../disk.js';
import {publicEdit} from '../store/log.js';
import {versionsOf} from '../store/past.js';
import type {Untracked} from '../types.js';
import type {GuardedStore} from './guarded-store.js';
import type {Recording} from './recording.js';
import {splitEntry} from './split-entry.js';

/** `saidAt` is when the command was given. */
export type AuthorNote = Pick<Edit, 'id' | 'author' | 'agentStartedAt' | 'command'> & {saidAt: number};

export class LiveLog {
	constructor(
		private readonly guarded: GuardedStore,
		private readonly recording: Recording,
	) {}

	get root(): string {
		return this.guarded.options.root;
	}

	get lastId(): number {
		return this.guarded.read(({log}) => log.lastId) ?? 0;
	}

	/** A new view each time. */
	get disk(): Disk {
		return new Disk(this.root, this.guarded.options.maxFileBytes);
	}

	edits(ids: readonly number[]): Edit[] {
		return this.guarded.read(({log}) => log.withIds(ids).map(publicEdit)) ?? [];
	}

	versions(editId: number): {before: Version; after: Version} | undefined {
		return this.guarded.read(store => versionsOf(store, editId));
	}

	whyUntracked(path: string): Untracked | undefined {
		return this.guarded.scope.tracking.whyUntracked(path);
	}

	isClientSettings(path: string): boolean {
		return this.guarded.isClientSettings(path);
	}

	trackNamed(path: string, before: Reading): void {
		this.recording.trackNamed(path, before);
	}

	setAuthors(notes: readonly AuthorNote[]): void {
		if (notes.length === 0) return;
		this.guarded.read(store =>
			store.transaction(() => {
				for (const {saidAt, ...note} of notes)
					store.log.annotate(store.hasForgotten(saidAt) ? {...note, command: undefined} : note);
			}),
		);
		this.recording.noteRevised(notes.map(({id}) => id));
	}

	/** `texts` are what the file held between the parts. Gives the later parts, or none if it has to stay whole. */
	split(editId: number, texts: readonly string[]): Edit[] {
		const parts = this.guarded.read(store => {
			const entry = store.log.get(editId);
			const survivesAsText = (state: string) => isUtf8(store.blobs.load(state) ?? Buffer.alloc(0));
			if (!entry || !survivesAsText(entry.before) || !survivesAsText(entry.after)) return [];
			return splitEntry(
				store,
				entry,
				texts.map(text => Buffer.from(text)),
			);
		});
		if (parts?.length) this.recording.noteRevised([editId]);
		return parts?.map(publicEdit) ?? [];
	}

	addOutsideWrites(writes: readonly OutsideWrite[]): void {
		if (writes.length === 0) return;
		this.guarded.read(store =>
			store.transaction(() => {
				for (const write of writes) store.agents.addOutsideWrite(write);
			}),
		);
	}

	/** `blobs` are what git's index holds now, by path. Those not seen there before are an agent's, or else the person's. */
	noteStaged(blobs: ReadonlyMap<string, string>, isAgents: boolean): void {
		if (blobs.size === 0) return;
		this.guarded.read(store => store.transaction(() => store.staged.note(blobs, store.log.lastId, isAgents)));
	}

	addCommits(commits: readonly AgentCommit[]): void {
		if (commits.length === 0) return;
		this.guarded.read(store =>
			store.transaction(() => {
				for (const commit of commits) store.turns.addCommit(commit);
			}),
		);
	}

	/** For after authors have been set or edits split, other than in a batch. */
	announce(): void {
		this.recording.announceRevisions();
	}
}
