/** Reads the texts of stored versions. The same few are asked for after each edit, so the latest are kept. */
import QuickLRU from 'quick-lru';
import type {Recorder} from '../../history/recorder/create-recorder.js';
import {ABSENT, type State} from '../../history/state.js';
import {pathsOf} from '../../model/edits.js';
import type {FileTransition} from '../../model/undo.js';
import {memoized} from '../../system/collections.js';
import type {Remote} from '../../system/remote.js';
import type {ChangedText} from './changed-text.js';

const KEPT_TEXTS = 50;

/** With the version that it led to. */
export type StoredChange = ChangedText & {state: State};

export class StoredTexts {
	/** Undefined for no file, and for one that is not text or is no longer kept. */
	readonly of = memoized(
		async (state: State) => (state === ABSENT ? undefined : this.recorder.textOfState(state)),
		new QuickLRU({maxSize: KEPT_TEXTS}),
	);

	constructor(private readonly recorder: Remote<Recorder>) {}

	/** Undefined if a side cannot be read, which must not pass for a deletion. */
	async change({path, fromPath, ...states}: FileTransition): Promise<StoredChange | undefined> {
		const [before, after] = await Promise.all([this.of(states.before), this.of(states.after)]);
		const isRead =
			(before !== undefined || states.before === ABSENT) && (after !== undefined || states.after === ABSENT);
		return isRead ? {path, fromPath, before, after, state: states.after} : undefined;
	}

	async changes(transitions: readonly FileTransition[]): Promise<StoredChange[]> {
		return (await Promise.all(transitions.map(each => this.change(each)))).filter(change => !!change);
	}

	async changeOf(editId: number): Promise<StoredChange | undefined> {
		const [transition] = await this.recorder.transitionsOfEdits([editId]);
		return transition && this.change(transition);
	}

	/** The net changes after one edit and up to another, of the files that are wanted. */
	async between(after: number, through: number, isWanted: (path: string) => boolean): Promise<StoredChange[]> {
		const transitions = await this.recorder.transitionsBetween(after, through);
		return this.changes(transitions.filter(each => pathsOf(each).some(isWanted)));
	}
}
