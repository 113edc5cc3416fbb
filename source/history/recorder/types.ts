import type {Edit} from '../../model/edits.js';
import type {ErrorMessage} from '../../system/errors.js';
import type {Retention, StoreBusy} from '../types.js';
import type {FileChange, TreeOptions} from '../watch/types.js';

export interface RecorderOptions extends Retention, TreeOptions {
	storeDir: string;
}

export type OpenOutcome =
	| {kind: 'opened'}
	| StoreBusy
	/** The store cannot be used, such as one of a newer format. `watch` still works, and stores nothing. */
	| {kind: 'unusable'; error: ErrorMessage};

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
	/** Edits that were undone, brought back, split or given another author, and ids that retention or `forget` dropped. */
	| {kind: 'revised'; edits: Edit[]; droppedIds: number[]}
	/** Another folder has taken the project's place, so nothing more is recorded. */
	| {kind: 'replaced'}
	| {kind: 'bug'; error: ErrorMessage}
	/** Something was kept in a review, or a moment was named. */
	| {kind: 'marked'}
	/** All that is wrong now; an empty list withdraws it. `storing` is false while history cannot be kept. */
	| {kind: 'health'; storing: boolean; errors: ErrorMessage[]};

export type EditNote = Pick<Edit, 'id'> &
	Partial<Pick<Edit, 'author' | 'introduced' | 'introducedWarnings' | 'fixed' | 'agentStartedAt' | 'command'>>;
