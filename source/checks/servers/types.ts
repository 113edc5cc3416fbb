import type {FileChange} from '../../history/watch/types.js';
import type {Lack} from '../../model/baselines.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {ServerStatus, Unchecked} from '../../model/problems.js';
import type {ProjectFiles} from '../files/project-files.js';
import type {Scheduler} from '../memory/scheduler.js';
import type {ServerAdapter} from './adapter.js';
import type {StoredResults} from './stored-results.js';

export type ServerEvent =
	/**
	 * All that this server now reports for the file, as of change batch `revision`. Sent whenever a file was checked and
	 * has or had diagnostics; an empty list clears them, also when the file is gone or has left the server's program.
	 * The check began at `startedAt`, in ms since the epoch.
	 */
	| {
			kind: 'results';
			server: string;
			path: string;
			diagnostics: LspDiagnostic[];
			revision: number;
			startedAt: number;
			/** The process is new, or more than sources has changed. */
			isAfterSetup?: boolean;
	  }
	/** Inputs of some server have changed. The paths may lead out of the project. */
	| {kind: 'inputs-changed'; paths: string[]}
	/** Every result up to batch `revision` has been sent. Newer batches may already wait. */
	| {kind: 'checked'; server: string; revision: number}
	| {kind: 'status'};

/** A checker that the project sets up and sidelight does not run. Paths are relative to the project. */
export interface UnrunChecker {
	name: string;
	/** Its config, or the file with the script that calls it. */
	file: string;
	folder: string;
	extensions: readonly string[];
}

export interface Languages {
	/** The adapters to run: the built-in ones that are on, then the user's own. */
	adapters: readonly ServerAdapter[];
	/** Includes those that are turned off. */
	builtIn: readonly ServerAdapter[];
	/** The names of the adapters and languages that the user has turned off. */
	disabled: readonly string[];
	/** By extension, the names of languages that no built-in adapter checks. */
	withoutAdapter: Readonly<Record<string, string>>;
	/** `configs` are the base names that `find` looks for, besides those of files with tasks. */
	unrun: {configs: readonly string[]; find(files: ProjectFiles): UnrunChecker[]};
}

export interface CheckResources {
	/** Left out, every checker starts at once and stays awake. */
	scheduler?: Scheduler;
	storedResults?: StoredResults;
}

export interface ServerOptions extends CheckResources {
	root: string;
	languages: Languages;
	/** Repositories in the project whose code must not run, relative to it. Asked before each round and each sweep. */
	untrustedFolders?(): readonly string[];
	onEvent(event: ServerEvent): void;
	/** Inputs were seen to change while nobody was asking. Answer with `filesChanged`, even for an empty batch. */
	onInputsWaiting?(): void;
	/** The share of a core that each server's audits may take. Left out, only a forced one runs. */
	auditShare?: number;
	/** An audit has corrected the results for these files. */
	onMistaken?(server: string, paths: string[]): void;
}

/** `compilers` are all but the linters. */
export type Checkers = 'all' | 'compilers';

/** All the language servers of one project. Paths are relative to it, with `/`. */
export interface ProjectServers {
	/** Starts the servers that these files call for and checks everything, as revision 0. */
	start(files: readonly string[]): void;
	/** Looks at every input that the project's watcher does not report. What it finds goes with the next batch. */
	sweepInputs(): Promise<void>;
	hasInputChanges(): boolean;
	/** Revisions rise by one with each batch. Once this returns, `isBusy` accounts for the batch. */
	filesChanged(changes: readonly FileChange[], revision: number): void;
	/** Files that count as edited from the start. Call before `start`. */
	wereEdited(paths: readonly string[]): void;
	/** For files that the project's watcher follows no longer. A server that reads one goes on following it itself. */
	filesLeft(paths: readonly string[]): void;
	/** Whether any server is starting, restarting or has a batch left to check. */
	isBusy(): boolean;
	/** Resolves once each server has checked batch `revision`, failed or is missing. Never rejects. */
	whenChecked(revision: number, by?: Checkers): Promise<void>;
	/** A call is about to work on these files, so their checkers wake. */
	willNeed(paths: readonly string[]): void;
	/** An agent has ended its turn, which is a good time for an audit. */
	turnEnded(): void;
	/** Has each server that has taken shortcuts, or is asleep, check everything again. */
	auditNow(): Promise<void>;
	isLinter(server: string): boolean;
	sideServers(): string[];
	statuses(): readonly ServerStatus[];
	unchecked(): readonly Unchecked[];
	/** The built-in servers that the project calls for and that the user has turned off. */
	turnedOff(): string[];
	/** Why the server leaves files unchecked. */
	lacksOf(server: string): readonly Lack[];
	/** Why a file of a known language is not being checked, or undefined when it is, or when it is not code. */
	whyUnchecked(path: string): string | undefined;
	/** Whether a change to `changed` can alter this server's results for `path`. True when in doubt. */
	canAffect(server: string, changed: string, path: string): boolean;
	/** Whether some server reads this file, by any path. */
	reads(absolute: string): boolean;
	/** The absolute paths of the files whose contents the server has stated as inputs. */
	filesReadBy(server: string): string[];
	/** False while the server's results for the file date from before an install or another change to its set-up. */
	isCurrent(server: string, path: string): boolean;
	/** Looks for missing servers again, and gives failed ones another try. */
	retry(): void;
	/** Takes the results as they stand. What it returns stores them, and may be called only if no change to the project's files was on its way. */
	takeResults(): () => void;
	stop(): Promise<void>;
}
