import type {Trouble} from '../../base/trouble.js';
import type {PatchOutcome} from '../../history/git-patch.js';
import type {
	ApplyOutcome,
	Edit,
	FileDiff,
	PlanOutcome,
	Retention,
	StoreBusy,
	UndoOptions,
	UndoPlan,
	UndoRequest,
	Version,
} from '../../history/types.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';
import type {FileChange, TreeOptions} from '../../watch/types.js';

export interface RecorderOptions extends Retention, TreeOptions {
	storeDir: string;
}

export type OpenOutcome =
	| {kind: 'opened'}
	| StoreBusy
	/** The store cannot be used, such as one of a newer format. `watch` still works, and stores nothing. */
	| {kind: 'unusable'; trouble: Trouble};

export type RecorderEvent =
	/** The tree has been listed; the snapshot may still be under way. `ignored` are those listed only for the servers. */
	| {kind: 'listed'; files: string[]; ignored: string[]}
	| {kind: 'progress'; done: number; total: number}
	/**
	 * One batch. `edits` are safely stored. `changes` has every file whose bytes may have differed at any time since the
	 * last batch: touched and ignored ones, and sidelight's own writes too. `left` are files that are still there, but of
	 * which no batch will tell again.
	 */
	| {kind: 'batch'; changes: FileChange[]; edits: Edit[]; left: string[]}
	/** Edits that were undone, brought back or split, and ids that retention or `forget` dropped. */
	| {kind: 'revised'; edits: Edit[]; droppedIds: number[]}
	/** All that is wrong now; an empty list withdraws it. `storing` is false while history cannot be kept. */
	| {kind: 'health'; storing: boolean; troubles: Trouble[]};

type EditNote = Pick<Edit, 'id'> & Partial<Pick<Edit, 'author' | 'introduced' | 'fixed' | 'agentStartedAt'>>;

export interface StoreReport {
	path: string;
	formatVersion: number;
	bytes: number;
	files: number;
	edits: number;
	/** Empty when the integrity check passes. */
	damage: string[];
}

/** Joins the watcher to the store. It runs in one worker thread, so recording and undoing never interleave. */
export interface Recorder {
	/** Locks and opens the store, and finishes or rolls back an undo that a crash cut short. Reads no tree. */
	open(options: RecorderOptions): OpenOutcome;
	/** Takes the snapshot or records what changed meanwhile. Resolves once every further change can be undone. */
	watch(): Promise<{files: number}>;
	/** Sweeps the tree and records at once whatever differs; the batch is sent before this resolves. */
	catchUp(): Promise<void>;
	/** Tells of an Edit or Write call to a file, before or after its change. A change that several explain is split. */
	expectCall(path: string, call: AgentCall): void;
	/** Oldest first. With a path, the edits to or from it. */
	edits(path?: string): Edit[];
	diff(editId: number): FileDiff | undefined;
	patch(editId: number): PatchOutcome | undefined;
	versions(editId: number): {before: Version; after: Version} | undefined;
	/** While watching, this catches up first. Otherwise it plans from the last recorded bytes. */
	plan(request: UndoRequest, options: UndoOptions): Promise<PlanOutcome>;
	apply(plan: UndoPlan, options: UndoOptions): Promise<ApplyOutcome>;
	annotate(notes: EditNote[]): void;
	/** Remembers that the tree right after this edit (0: before any edit) was checked and had no new errors. */
	markGreen(editId: number): void;
	/** Small facts that the engine keeps with the history, such as when a session's turn began. */
	setNote(key: string, value: string): void;
	note(key: string): string | undefined;
	busyFiles(): string[];
	forget(path?: string): {edits: number};
	report(): StoreReport;
	/** Records what is still pending, then releases the store. */
	close(): Promise<void>;
}
