/** What the browser's thread tells the screen. All of it is plain data of bounded size. */
import type {ErrorMessage} from '../system/errors.js';
import type {LineCounts} from '../agents/claude-code/transcripts/indexing/step-index.js';
import type {SessionEntry} from '../agents/claude-code/transcripts/sessions/entries.js';
import type {TranscriptRef} from '../agents/claude-code/transcripts/sessions/locate.js';
import type {Outline} from '../agents/claude-code/transcripts/sessions/outline.js';
import type {Headline} from './words/steps.js';
import type {Spill} from '../agents/claude-code/transcripts/steps/spilled.js';
import type {NoticeTopic, Step} from './steps.js';

export interface ViewOptions {
	/** Also the lines that are no steps. */
	showsAll: boolean;
	showsRaw: boolean;
	isUnfolded: boolean;
}

export interface StepSummary extends Headline {
	kind: Exclude<Step['kind'], 'notice'> | NoticeTopic;
	toolUseId: string | undefined;
	time: number;
}

export interface StepRow extends StepSummary {
	/** Identifies the row, and rises with it. */
	position: number;
	hasError: boolean;
	hasResult: boolean;
	isAbandoned: boolean;
}

export interface TurnSpan {
	from: number;
	to: number;
}

export interface SelectedStep {
	/** Differs whenever anything below does. */
	key: string;
	step: Step;
	/** Its lines in the file; empty until the index has reached them. */
	lineNumbers: number[];
	/** For a prompt, once the index has reached it. */
	turn: TurnSpan | undefined;
	raw: string[] | undefined;
	spill: Spill | undefined;
}

export interface TranscriptView extends ViewOptions {
	ref: TranscriptRef;
	title: string;
	cwd: string;
	writtenAt: number;
	/** The rows around the selected one. */
	rows: StepRow[];
	/** An index into `rows`. */
	selected: number;
	step: SelectedStep | undefined;
	/** Until the index is whole, only how far it has come is known. */
	extent: {kind: 'reading'; percent: number} | {kind: 'whole'; ordinal: number; total: number; counts: LineCounts};
	isFollowing: boolean;
	isSeeking: boolean;
	error: ErrorMessage | undefined;
}

export type BrowserEvent =
	| {kind: 'sessions'; changed: SessionEntry[]; removed: string[]; isListed: boolean}
	| {kind: 'outline'; path: string; outline: Outline}
	/** No view means that no transcript is open. */
	| {kind: 'view'; view: TranscriptView | undefined};

export type SeekOutcome = 'found' | 'wrapped' | 'none' | 'cancelled';
export type Direction = 1 | -1;
