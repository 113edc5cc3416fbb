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
	/** If no agent made it go: a hash of its line, which a stash or a commit hook may put back. */
	lineSetAside?: string;
}

/** Why a checker could not check some files. */
export interface Lack {
	reason: string;
	/** Installing the project's packages ends it. */
	isInstall?: boolean;
}

export interface BaselineFacts {
	/** The problems of the tree right after this edit count as old. */
	editId: number;
	/** Those whose old problems are known. */
	servers: string[];
	/** By server, what it lacked then and has yet to get. */
	lacks?: [server: string, lacks: readonly Lack[]][];
	lastProblemId: number;
}

/** The baselines between two runs: the first, and then the one that the person took, if any. */
export interface SavedBaselines {
	baselines: BaselineFacts[];
	/** The reports account for the edits up to this one. */
	checkedThrough: number;
	/** Whether all could be checked then. Format 2 does not say. */
	wasComplete?: boolean;
	/** While another baseline is in force: the last moment with no new errors by the first. */
	firstGreenEditId?: number;
	/** Each file's reports under each baseline. */
	files: [path: string, reports: SavedReport[][]][];
}

const SEAL = '\0';

/** Some messages point to another line by its number, which slides as well. */
const withoutLineNumbers = (message: string): string => message.replace(/\bline \d+/gi, 'line');

const QUOTED = /(?<!\w)(['"`]).*?\1(?!\w)/g;
/** A capital marks a type's name, except where it begins a sentence or the word before says that it is something else. */
const TYPE_NAME =
	/(?<![\w$]|^\s*|[.?] |\b(?:[Pp]roperty|[Mm]ethod|[Aa]ttribute|field|member|module|parameter) ['"`]?)(?!None\b)\p{Lu}[\p{L}\d_$]*/gmu;

/** What stays of a message when a type that it shows is renamed, or gains or loses a member. */
const withoutTypes = (message: string): string =>
	message.replace(QUOTED, quoted => (/[{|]/.test(quoted) ? "'T'" : quoted)).replace(TYPE_NAME, 'T');

/** The forms in which messages are compared. */
export const WORDINGS = {
	exact: withoutLineNumbers,
	gist: (message: string): string => withoutTypes(withoutLineNumbers(message)),
};
export type Wording = keyof typeof WORDINGS;

const hashOf = (text: string) => hash('sha1', text, 'base64');

/** A message may quote any file, so only hashes are stored. That is enough to know it again. */
export const sealed = (message: string): string =>
	isSealed(message) ? message : `${SEAL}${hashOf(WORDINGS.exact(message))} ${hashOf(WORDINGS.gist(message))}`;

/** The same for a message and for its stored form. One that an earlier release has stored has no gist. */
export function hashOfWording(message: string, form: Wording): string {
	if (!isSealed(message)) return hashOf(WORDINGS[form](message));
	const [exact = '', gist = ''] = message.slice(SEAL.length).split(' ');
	return form === 'exact' ? exact : gist;
}

export const isSealed = (message: string): boolean => message.startsWith(SEAL);
