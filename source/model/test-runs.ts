/** The agents' own runs of the tests. */
import {relative} from 'node:path';
import {commandWords} from '../system/command-words.js';

/** A shell's exit codes for a program that it cannot find or run. */
export const NOT_STARTED = [126, 127];

export interface TestRun {
	toolUseId: string;
	sessionId: string;
	agentId: string | null;
	/** A shell line that repeats the tests alone. */
	command: string;
	/** Where that starts, relative to the project. */
	folder: string;
	/** `unknown`: the exit status was that of a pipe or of another command. */
	result: 'passed' | 'failed' | 'unknown';
	/** The end of what the call printed. */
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
