/** Ends a command that has failed, with a message and an exit code. */
import {messageFor} from '../system/bug-log.js';
import {describeError, isSystemError, isUserError, UserError} from '../system/errors.js';

export function watchForFailures(commandName: () => string | undefined): void {
	// Whatever nothing else has caught is a bug, also in a timer or in a promise that nobody awaits.
	process.on('uncaughtException', error => {
		const name = commandName();
		const message = messageFor(error, `running ${name ?? 'sidelight'}`);
		if (name === 'hook') process.exit(0);
		process.stderr.write(`${describeError(message)}\n`);
		// Not 1, which says that problems were found, or that nothing was changed.
		process.exit(name === 'check' ? 3 : 2);
	});

	// A reader such as `head` may close the pipe early, which is not a fault.
	process.stdout.on('error', (error: NodeJS.ErrnoException) => {
		if (error.code === 'EPIPE') process.exit();
		// EIO is a terminal that was closed, and the hang-up signal follows.
		if (error.code === 'EIO') return;
		if (!isSystemError(error)) throw error;
		const cause = `Cannot write the output: ${error.message}.`;
		throw new UserError({cause, nextStep: 'Send it somewhere else.'});
	});
}

/** Any other error than the user's is thrown on, as a bug. */
export function reportFailure(error: unknown): void {
	if (!isUserError(error)) throw error;
	process.stderr.write(`${describeError(error.details)}\n`);
	process.exitCode = error.exitCode;
}
