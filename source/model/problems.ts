/** The problems that stand in a project, and the checkers that found them. */
import type {ErrorMessage} from '../system/errors.js';
import type {Concern} from './concerns.js';
import type {LspDiagnostic, LspFileDiagnostics} from './diagnostics.js';

/** The edits after which a problem appeared. `editId` is the likeliest of the suspects. */
export interface ProblemOrigin {
	editId: number | null;
	suspects: readonly number[];
}

export interface Problem extends ProblemOrigin {
	/** Stays the same while the problem stands, wherever it moves. One that goes and comes back gets another. */
	id: number;
	server: string;
	path: string;
	diagnostic: LspDiagnostic;
	isNew: boolean;
}

export interface FileProblems {
	path: string;
	/** The text that the positions refer to. */
	text: string;
	/** The latest edit to this file that the problems reflect. */
	asOfEdit: number;
	/** By severity, then position. */
	problems: readonly Problem[];
}

export interface Drain {
	files: LspFileDiagnostics[];
	/** The same problems, in the same order. */
	problems: Problem[];
	/** How many the caps or the length cut off. They come with the next drain. */
	more: number;
}

export interface ServerStatus {
	/** Unique for a server and root, and the same after a restart. */
	id: string;
	name: string;
	language: string;
	/** Relative to the project; empty for the project itself. */
	root: string;
	/** `unsignalled`: it has been told of everything but has no settle signal, so results are as last pushed. */
	state: 'starting' | 'checking' | 'settled' | 'unsignalled' | 'restarting' | 'failed' | 'missing';
	/** Its process has ended, and its results stand until an input changes. */
	isAsleep?: boolean;
	files: number;
	progress?: {done: number; total: number};
	error?: ErrorMessage;
	lastOutput?: string;
}

export interface Unchecked {
	language: string;
	files: number;
	/** Where they are edited files that no checker takes. */
	firstPath?: string;
	reason: string;
	/** Whether this makes a check incomplete. A missing server only does once one of its files was edited. */
	incomplete: boolean;
}

export interface CheckReport {
	status: 'problems' | 'incomplete' | 'clean';
	problems: Pick<Problem, 'path' | 'diagnostic' | 'isNew' | 'editId'>[];
	unchecked: Unchecked[];
	/** Old problems that the list leaves out. */
	older: number;
	concerns?: readonly Concern[];
	/** What each failed server last printed. */
	lastOutputs?: {name: string; lastOutput: string}[];
}

/** A problem that came or went with an edit. */
export interface ProblemChange extends ProblemOrigin {
	editId: number;
	/** All the edits that could have done it: the file's own first, latest first. */
	candidates: readonly number[];
	/** One that has gone may have been fixed, or only hidden. */
	change: 'introduced' | 'gone';
	path: string;
	diagnostic: LspDiagnostic;
	/** The text that its position refers to. */
	text: string;
	/** Another checker of the file has already reported this change for this edit. */
	isRepeat?: boolean;
}
