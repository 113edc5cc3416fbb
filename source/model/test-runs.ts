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

/** Which tests one command asks for. */
export interface TestSelection {
	/** Files and folders, relative to the project. One that ends in `/...` stands for all below it too. */
	paths: string[];
	/** What leaves tests out, such as a pattern for their names. */
	filters: string[];
	/** What brings other tests in, such as a build tag. */
	extras: string[];
}

/** What a run says about the failures before it. */
export interface TestReach {
	/** Those that it started or that printed. */
	runners: string[];
	selections: TestSelection[];
	/** Whether it ran all that it selected, and `failures` has all that failed. */
	isComplete: boolean;
	/** The tests, and whole files, that had failed before and that it printed as passed. */
	passes: TestFailure[];
	/** Those that it printed as skipped. */
	skips: TestFailure[];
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

const wordsKey = (command: string): string => JSON.stringify(commandWords(command));

/** The latest pass of the same command, up to an edit. */
export const lastPass = (
	runs: readonly TestRun[],
	{command, folder}: Pick<TestRun, 'command' | 'folder'>,
	through = Number.POSITIVE_INFINITY,
) =>
	runs.findLast(
		run =>
			run.result === 'passed' &&
			run.editId <= through &&
			run.folder === folder &&
			wordsKey(run.command) === wordsKey(command),
	);

/** Replaces the project's path wherever it begins a path in the text. */
export function replaceRoot(text: string, root: string, replacement: string): string {
	const spellings = [root, root.replaceAll(' ', '\\ ')].map(path => path.replace(/[^\w/]/g, '\\$&'));
	return text.replace(new RegExp(`(?<![\\w./-])(?:${spellings.join('|')})(?![\\w.-])`, 'g'), () => replacement);
}

/** With paths into the project made relative to `folder`, so that they hold in a copy too. */
export const withRelativeRoot = (text: string, root: string, folder: string): string =>
	replaceRoot(text, root, relative(folder, root) || '.');
