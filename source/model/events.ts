import type {ErrorMessage} from '../system/errors.js';
import type {Edit} from './edits.js';
import type {FeedEntry} from './model.js';

export interface Settled {
	/** Null until the first edit. */
	editId: number | null;
	errors: number;
	warnings: number;
	complete: boolean;
}

/** What happens, in order: an edit comes before the drains and the settled moment that follow from it. */
export type EngineEvent =
	| {kind: 'ready'; files: number}
	| {kind: 'edit'; edit: Edit}
	| {kind: 'feed'; entry: FeedEntry}
	| ({kind: 'settled'} & Settled)
	| {kind: 'error'; error: ErrorMessage};
