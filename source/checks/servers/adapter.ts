/**
 * What an adapter tells the shared client about one kind of server.
 * Invariant: a server's quirks live in its adapter; nothing else tests a server's name.
 */
import assert from 'node:assert';
import type {ClientCapabilities} from 'vscode-languageserver-protocol';
import type {FileChange} from '../../history/watch/types.js';
import type {Lack} from '../../model/baselines.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {ErrorMessage} from '../../system/errors.js';
import type {OwnCommand} from '../commands/types.js';
import type {ProjectFiles} from '../files/project-files.js';
import type {Inputs} from '../inputs/types.js';
import type {Connection} from '../lsp/connection.js';
import type {ToolRunner} from '../lsp/run-tool.js';

export type {FileChange};

export interface Launch {
	command: readonly string[];
	origin: 'bundled' | 'project' | 'path' | 'config';
}

/** What a server is told as it starts. */
export interface Setup {
	environment?: Record<string, string>;
	capabilities?: ClientCapabilities;
	initializationOptions?: unknown;
	/** Answers to `workspace/configuration`, by section. */
	settings?: Record<string, unknown>;
}

/** One process that the project calls for. Paths are relative to the project, and its root may lie above it. */
export interface ServerPlan {
	root: string;
	/** Tells apart several processes for one root. */
	variant?: string;
	/** No command of the project's checks this code, so only what an edit causes there is reported. */
	isSide?: boolean;
	/** The files that the process is meant to check. */
	files: readonly string[];
	/** Undefined when the server is not installed. */
	launch: Launch | undefined;
	/** Anything else that a running process cannot adapt to. A change restarts the process. */
	identity?: string;
	/** Configs that are read only at the start, relative or absolute, present or not. A change restarts the process. */
	configs?: readonly string[];
	/** Why there is no `launch`, other than a missing install. The server counts as failed, unless this is a notice. */
	obstacle?: ErrorMessage;
	/** The project's own commands whose results these are to equal, or else the tool's plain one. */
	standsFor?: readonly OwnCommand[];
	/** A longer time limit, for a tool that gives no sign of its work. */
	silenceLimitMs?: number;
	/** `scratch` is removed when the process ends. If it checks a copy, each absolute path reappears below `copyTop`. */
	setup?(scratch: string, copyTop?: string): Setup;
	createChecker(context: CheckerContext): Checker;
}

/** For a server that is not installed, or that something else keeps from starting. */
export const planWithoutProcess = (
	root: string,
	files: readonly string[],
	obstacle?: ErrorMessage,
): ServerPlan => ({
	root,
	files,
	launch: undefined,
	obstacle,
	createChecker: () => assert.fail('A plan without a process has no checker.'),
});

/** The protocol's language id for each extension. */
export type LanguageIds = Readonly<Record<string, string>>;

export interface ServerAdapter {
	/** As `doctor` shows it and `disabledServers` names it. */
	name: string;
	/** As in "3 go files". */
	language: string;
	languageIds: LanguageIds;
	/** Base names that `plan` looks for anywhere in the project, such as those that mark a root. */
	rootMarkers: readonly string[];
	/** Extensions of files that the server does not check, though the plans depend on them. */
	alsoPlansBy?: readonly string[];
	/** The tool may read any file, so its checker hears of every change in the project. */
	hasUnknownInputs?: boolean;
	/**
	 * Its checker states the project's own sources among its inputs too. So it can sleep through edits to other sources,
	 * and its results can serve a restart.
	 */
	statesAllInputs?: boolean;
	/** A linter only adds to a language's main server, so its absence leaves no check incomplete. */
	isLinter?: boolean;
	/** The tool runs none of the project's code, or is kept from `files.untrusted`. Any other stays off while there are such folders. */
	runsNoUntrustedCode?: boolean;
	/** A sentence that says how to install the server. */
	install: string;
	/** The reason that is shown for an edited file in its languages that the server does not cover. */
	whyLeftOut: string;
	/** `sources` are the files in its languages, at least one. Called again when an answer from `files` changes. */
	plan(files: ProjectFiles, sources: string[], disabled: readonly string[]): ServerPlan[];
}

/** One process's link to the rest of sidelight. */
export interface CheckerContext {
	connection: Connection;
	/** The project's absolute path. */
	project: string;
	scratch: string;
	/** Where the checker states what it depends on. The project's files in its own languages need no stating. */
	inputs: Inputs;
	/** By absolute path, when files were seen to change. The checker fills it, and it outlasts the process. */
	changedAt: Map<string, number>;
	/** Runs another program of the toolchain, in the server's folder and environment. */
	run: ToolRunner;
	/** Asks for a round although nothing has changed on disk. */
	recheck(): void;
	/** Replaces what the server reports for a file. */
	report(path: string, diagnostics: LspDiagnostic[]): void;
	progress(done: number, total: number): void;
}

export interface Round {
	/** The first round of a process checks everything. Its changes are those made while the process started. */
	isFirst: boolean;
	changes: readonly FileChange[];
	files: readonly string[];
	/** Aborted when newer changes wait. A checker that then stops early does the rest in its next round. */
	superseded: AbortSignal;
}

/** Files that the server should check and could not. They make a check incomplete. */
export interface UncheckedFiles extends Lack {
	paths: readonly string[];
}

export interface Checked {
	/** `unsignalled`: the server has no way to say that it has finished. */
	kind: 'checked' | 'unsignalled';
	/** The files that the server really checks. */
	covered: ReadonlySet<string>;
	unchecked?: readonly UncheckedFiles[];
	/** The tool may have looked for files unseen, so any that comes or goes can change its results. */
	hasUnseenLookups?: boolean;
}

/** `outdated`: the process cannot adapt to the round's changes, and a new one must take over. */
export type RoundOutcome = Checked | {kind: 'superseded'} | {kind: 'outdated'};

export type FileResults = Map<string, LspDiagnostic[]>;

/** Knows how one process is asked for diagnostics, and when they are final. Its rounds never overlap. */
export interface Checker {
	/** Resolves `checked` only on the server's own signal, after every result has been reported. */
	check(round: Round): Promise<RoundOutcome>;
	/** The audit of a checker that takes shortcuts. Gives every file's results, unless interrupted or not needed. */
	recheckAll?(interrupted: AbortSignal): Promise<FileResults | undefined>;
	/** Asked only about its own language's files and its inputs. True when in doubt. */
	canAffect?(changed: string, path: string): boolean;
	dispose?(): Promise<void>;
}
