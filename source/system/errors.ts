import {printable} from './printable.js';

/** Something that went wrong, in words for the person. The screen and the command line show the same ones. */
export interface ErrorMessage {
	cause: string;
	nextStep: string;
	/** Worth knowing, though nothing is broken. */
	isNotice?: boolean;
}

/** Ends a command with a message. Exit code 1 is a refusal, 2 is wrong usage or unreadable input. */
export class UserError extends Error {
	override name = 'UserError';

	constructor(
		readonly details: ErrorMessage,
		readonly exitCode: 1 | 2 = 2,
	) {
		super(`${details.cause} ${details.nextStep}`);
	}
}

/** Also for one from another bundle, which has a class of its own. */
export const isUserError = (error: unknown): error is UserError =>
	error instanceof Error && error.name === 'UserError';

export function ignoreUserError(error: unknown): undefined {
	if (!(error instanceof UserError)) throw error;
}

export const describeError = ({cause, nextStep}: ErrorMessage): string => printable(`${cause}\n${nextStep}`);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The system's name for a failure, such as ENOENT. */
export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/**
 * A system call's failure, or a path from outside that no system call would take. Node's other errors for a wrong
 * argument have a code too, but those are our bugs.
 */
export const isSystemError = (error: unknown): boolean =>
	(error as NodeJS.ErrnoException | undefined)?.syscall !== undefined ||
	(codeOf(error) === 'ERR_INVALID_ARG_VALUE' && messageOf(error).includes('null bytes'));

/** For a `catch` that expects only a system error, such as for a file that has gone. */
export function ignoreSystemError(error: unknown): undefined {
	if (!isSystemError(error)) throw error;
}

/** The work's result, or undefined after a system error. */
export function unlessSystemError<Result>(work: () => Result): Result | undefined {
	try {
		return work();
	} catch (error) {
		return ignoreSystemError(error);
	}
}

export const RESTART = 'Run "sidelight stop", and start it again.';
