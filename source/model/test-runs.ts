/** The agents' own runs of the tests. */
import {relative} from 'node:path';
import {commandWords} from '../system/command-words.js';

/** A shell's exit codes for a program that it cannot find or run. */
export const NOT_STARTED = [126, 127];

export interface TestFailure {
	/** As its runner names it. A file or package that fails as a whole, as when it does not build, has its path here. */
	name: string;
	/** Relative to the project if it was found there. For Go it may be the package's folder. */
	file?: string;
}

/** Which tests one command asks for. Its paths are relative to the project. */
export interface TestSelection {
	/** Left out for a script whose commands are not known. */
	runner?: string;
	/** The script that it is part of, unless that was given something that brings other tests in. */
	script?: string;
	/** Whether that script was given nothing that leaves tests out. */
	isBare?: boolean;
	/** Whether it runs in each package of a workspace. */
	isInPackages?: boolean;
	stopsAtFailure?: boolean;
	folder: string;
	/** Files and folders. One that ends in `...` stands for all below it too. Empty if they are not known. */
	paths: string[];
	/** Patterns, of which a test's name must match one. */
	names: string[];
	/** What else leaves tests out. */
	filters: string[];
	/** What brings other tests in, such as a build tag. */
	extras: string[];
}

/** What a run says about the failures before it. */
export interface TestReach {
	/** Those that it started or that printed. */
	runners: string[];
	selections: TestSelection[];
	/** `all`: every selected test that is not in `failures` passed. `end`: only its end is in sight, and that is good. */
	seen: 'all' | 'end' | 'part';
	/** The tests, and whole files, that were failing before and that it printed as passed. */
	passes: TestFailure[];
	/** For a run whose names have been erased: none of its failures stood by then. */
	isSettled?: boolean;
}

export interface TestRun {
	toolUseId: string;
	sessionId: string;
	agentId: string | null;
	/** A shell line that repeats the tests alone. */
	command: string;
	/** Where that starts, relative to the project. */
	folder: string;
	/** `unknown`: nothing ran, or the result was cut off or hidden. */
	result: 'passed' | 'failed' | 'unknown';
	/** Each is null where the output has no count. */
	passed: number | null;
	failed: number | null;
	skipped: number | null;
	/** The first of those that the output names. */
	failures: TestFailure[];
	/** Runs from before outputs were read have none. */
	reach?: TestReach | null;
	/** The end of what the call printed. Only the latest runs keep it. */
	output: string;
	/** When it ended, in ms since the epoch. */
	time: number;
	/** The latest edit that it is known to have seen, or 0. */
	editId: number;
}

/** The same for runs of one command in one folder. */
export const commandKey = ({command, folder}: Pick<TestRun, 'command' | 'folder'>): string =>
	JSON.stringify([folder, ...commandWords(command)]);

/** The latest pass of the same command, up to an edit. */
export const lastPass = (
	runs: readonly TestRun[],
	wanted: Pick<TestRun, 'command' | 'folder'>,
	through = Number.POSITIVE_INFINITY,
) =>
	runs.findLast(run => run.result === 'passed' && run.editId <= through && commandKey(run) === commandKey(wanted));

/** Replaces the project's path wherever it begins a path in the text. */
export function replaceRoot(text: string, root: string, replacement: string): string {
	const spellings = [root, root.replaceAll(' ', '\\ ')].map(path => path.replace(/[^\w/]/g, '\\$&'));
	return text.replace(new RegExp(`(?<![\\w./-])(?:${spellings.join('|')})(?![\\w.-])`, 'g'), () => replacement);
}

/** With paths into the project made relative to `folder`, so that they hold in a copy too. */
export const withRelativeRoot = (text: string, root: string, folder: string): string =>
	replaceRoot(text, root, relative(folder, root) || '.');
