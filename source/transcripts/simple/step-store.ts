import type {TranscriptState} from '../reader.js';
import type {RecordIndex} from './record-index.js';

/** Keeps the index of a file, or of a session's rows in a database, up to date. Its members are as in `IndexedFile`. */
export interface StepStore {
	readonly index: RecordIndex;
	readonly status: Pick<TranscriptState, 'isWhole' | 'progress' | 'counts' | 'error'>;
	indexAt(position: number): RecordIndex;
	catchUp(isEnough?: () => boolean): Promise<void>;
	readTail(): Promise<void>;
}

/** A transcript is one part, or several where a rewind begins a new file. */
export interface TranscriptPart {
	store: StepStore;
	/** The position from which a rewind left its steps behind. */
	abandonedFrom?: number;
}
