/**
 * What an adapter tells the shared client about one kind of server.
 * Invariant: a server's quirks live in its adapter; nothing else tests a server's name.
 */
import assert from 'node:assert';
import type {ClientCapabilities} from 'vscode-languageserver-protocol';
import type {FileChange} from '../../history/watch/types.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import type {ErrorMessage} from '../../system/errors.js';
import type {ProjectFiles} from '../files/project-files.js';
import type {Inputs} from '../inputs/types.js';
import type {Connection} from '../lsp/connection.js';
import type {ToolRunner} from '../lsp/run-tool.js';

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
	/** The files that it is meant to check. */
	files: readonly string[];
	/** Undefined when the server is not installed. */
	launch: Launch | undefined;
	/** Anything else that a running process cannot adapt to: it is restarted when this changes. */
	identity?: string;
	/** The configs that it reads once, by relative or absolute path, whether or not they exist. A change restarts it. */
	configs?: readonly string[];
	/** Why it has no `launch`, if not for want of an install. Unless that is only a notice, it counts as failed. */
	obstacle?: ErrorMessage;
	/** For a tool that gives no sign of its work. */
	silenceLimitMs?: number;
	/** `scratch` is a folder that is removed when the process ends. */
	setup?(scratch: string): Setup;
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
	createChecker: () => assert.fail('It has no process to check with.'),
});

/** The protocol's language id for each extension. */
export type LanguageIds = Readonly<Record<string, string>>;

export interface ServerAdapter {
	name: string;
	language: string;
	languageIds: LanguageIds;
	/** Base names that `plan` looks for anywhere in the project, such as those that mark a root. */
	rootMarkers: readonly string[];
	/** Extensions of files that it does not check, though its plans depend on them. */
	alsoPlansBy?: readonly string[];
	/** It hears of every change in the project, since any file may be one that its tool reads. */
	hasUnknownInputs?: boolean;
	/** A linter only adds to a language's main server, so its absence leaves no check incomplete. */
	isLinter?: boolean;
	install: string;
	/** Why it may leave one of its files out. */
	whyLeftOut: string;
	/** `sources` are the files in its languages, at least one. It is called again when what it asked of `files` changes. */
	plan(files: ProjectFiles, sources: string[], disabled: readonly string[]): ServerPlan[];
}

/** One process's link to the rest of sidelight. */
export interface CheckerContext {
	connection: Connection;
	/** The project's absolute path. */
	project: string;
	scratch: string;
	/** Where the checker states what it depends on. It hears of its own language's files in the project anyway. */
	inputs: Inputs;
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

/** Files whose results cannot be trusted. They make a check incomplete. */
export interface Gap {
	reason: string;
	paths: readonly string[];
}

export interface Checked {
	kind: 'checked' | 'unsignalled';
	/** The files that the server really checks. */
	covered: ReadonlySet<string>;
	gaps?: readonly Gap[];
}

/** `outdated`: the process cannot adapt to the round's changes, and a new one must take over. */
export type RoundOutcome = Checked | {kind: 'superseded'} | {kind: 'outdated'};

export type FileResults = Map<string, LspDiagnostic[]>;

/** Knows how one process is asked for diagnostics, and when they are final. Its rounds never overlap. */
export interface Checker {
	/** Resolves `checked` only on the server's own signal, after every result has been reported. */
	check(round: Round): Promise<RoundOutcome>;
	/** The audit of a checker that takes shortcuts: every covered file's results, or undefined if interrupted or not needed. */
	recheckAll?(interrupted: AbortSignal): Promise<FileResults | undefined>;
	/** Asked only about its own language's files and its inputs. True when in doubt. */
	canAffect?(changed: string, path: string): boolean;
	dispose?(): Promise<void>;
}
