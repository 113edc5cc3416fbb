/** The problems and baselines as they are kept between two runs. */
import {hash} from 'node:crypto';
import type {LspDiagnostic} from './diagnostics.js';
import type {Problem, ProblemOrigin} from './problems.js';

export interface Reported {
	text: string;
	diagnostics: readonly LspDiagnostic[];
}

/** One server's report on one file, as data that survives JSON. */
export interface SavedReport {
	server: string;
	text: string;
	asOfEdit: number;
	/** `inBaseline` is a place in the baseline's list. */
	problems: (Omit<Problem, 'server' | 'path'> & {inBaseline: number})[];
	baseline?: Reported;
	fixed?: readonly FixedProblem[];
}

/** A new problem that has gone, and that an undo may bring back. */
export interface FixedProblem extends ProblemOrigin {
	diagnostic: LspDiagnostic;
}

export interface BaselineFacts {
	/** The problems of the tree right after this edit count as old. */
	editId: number;
	/** Those whose old problems are known. */
	servers: string[];
	lastProblemId: number;
}

/** The baselines between two runs: the first, and then the one that the person took, if any. */
export interface SavedBaselines {
	baselines: BaselineFacts[];
	/** The reports account for the edits up to this one. */
	checkedThrough: number;
	/** While another baseline is in force: the last moment with no new errors by the first. */
	firstGreenEditId?: number;
	/** Each file's reports under each baseline. */
	files: [path: string, reports: SavedReport[][]][];
}

const SEAL = '\0';

/** Some messages point to another line by its number, which slides as well. */
export const withoutLineNumbers = (message: string): string => message.replace(/\bline \d+/gi, 'line');

/** A message may quote any file, so only its hash is stored. That is enough to know it again. */
export const sealed = (message: string): string =>
	isSealed(message) ? message : SEAL + hash('sha1', withoutLineNumbers(message), 'base64');

export const isSealed = (message: string): boolean => message.startsWith(SEAL);
