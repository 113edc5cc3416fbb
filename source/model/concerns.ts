/** Facts about an agent's edits that a passing check would hide. */
import type {AgentAuthor, Edit} from './edits.js';

export type ConcernKind = Exclude<Cause['kind'], 'test-left-out'>;

/** The standing problems that went away without being fixed. */
export interface HiddenProblems {
	errors: number;
	warnings: number;
	/** Of the first of them. Its path is left out if that is the concern's own. */
	path?: string;
	code?: string;
}

export interface LostWork {
	kind: 'work-lost';
	owner: 'person' | 'earlier-turn';
	how: 'deleted' | 'reverted' | 'overwritten';
	/** The version that held the work, and hashes of some of its lines. */
	state: string;
	lines: string[];
	/** A stash holds it, so it is lost only if that is dropped. */
	isStashed: boolean;
	/** Its edit has been undone. What was lost may then be back in a form that cannot be told by its lines. */
	isUndone?: boolean;
}

export interface WeakenedCause {
	kind: 'test-skipped' | 'test-removed';
	/** The tests that one edit has stopped in one way, and those of them that still do not run. */
	names: string[];
	left: string[];
	how: string;
	/** They ran in the tree right after this edit. */
	sinceId: number;
	/** They were written in the turn, so to delete them closes it. */
	areNew?: boolean;
	/** The other files whose change has closed the concern, such as one that a test moved to. */
	closedBy: string[];
}

/** What it takes to word a concern, and to tell later whether it is still there. */
export type Cause =
	| {kind: 'silenced'; label: string; column?: number; hidden: HiddenProblems}
	/** `settings` are names for people. `loosening` says in JSON how strict they were. */
	| {kind: 'config-loosened'; settings: string[]; loosening: string; hidden: HiddenProblems}
	| WeakenedCause
	/** `failing` is a hash of the test, or of its snapshot file, as it was when it failed. */
	| {kind: 'test-changed'; tests: {name: string; failing: string}[]; isSnapshot: boolean}
	/** A runner's config has stopped failing tests from running. `added` are hashes of its new lines. */
	| {kind: 'test-left-out'; names: string[]; added: string[]; failingIn: string}
	| LostWork;

export interface Concern extends Pick<Edit, 'changedAt' | 'agentStartedAt'> {
	/** Stays the same when it closes and comes back. */
	id: string;
	kind: ConcernKind;
	/** As they are now. */
	path: string;
	line: number | null;
	/** It names neither the file nor the line. */
	message: string;
	editId: number;
	author: AgentAuthor;
}

/** A concern as it is stored, open or not. */
export interface ConcernRecord extends Omit<Concern, 'kind' | 'message' | 'author'>, Pick<Edit, 'author'> {
	cause: Cause;
	/** What a review has to keep: lines by their number after the edit, or minus their number before. None: all of it. */
	places: number[];
	/** The version of the file that `line` refers to. */
	state: string;
	/** The latest edit that `stands` accounts for. */
	asOfEdit: number;
	stands: boolean;
	isKept: boolean;
}

const isTakenBack = (cause: Cause): boolean => cause.kind === 'work-lost' && !!cause.isUndone;

export const isOpen = (record: ConcernRecord): record is ConcernRecord & {author: AgentAuthor} =>
	record.stands && !record.isKept && record.author.kind === 'agent' && !isTakenBack(record.cause);

export const kindOfCause = ({kind}: Cause): ConcernKind => (kind === 'test-left-out' ? 'test-skipped' : kind);

export const hidesProblems = ({kind}: Pick<Concern, 'kind'>): boolean =>
	kind === 'silenced' || kind === 'config-loosened';
