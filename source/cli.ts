/** Parses the arguments and lazily loads one command. */
import {Command, CommanderError} from 'commander';
import {declareCommentCommands} from './commands/declare/comments.js';
import {declareHistoryCommands, declareStoreCommands} from './commands/declare/history.js';
import {declareLiveCommands, declareSetupCommands} from './commands/declare/live.js';
import {declareReviewCommands} from './commands/declare/review.js';
import {declareScreens} from './commands/declare/screens.js';
import {declareTranscriptCommands} from './commands/declare/transcripts.js';
import {messageFor} from './system/bug-log.js';
import {describeError, isSystemError, isUserError, UserError} from './system/errors.js';
import {VERSION} from './system/version.js';

const program = new Command('sidelight')
	.description('See what a coding agent broke, take any edit back, and read what it was doing.')
	.version(VERSION)
	.option('-C <dir>', 'the project folder')
	.configureHelp({showGlobalOptions: true})
	.exitOverride();

declareLiveCommands(program.commandsGroup('What did it break?'));
declareReviewCommands(program.commandsGroup('Review and commit:'));
declareCommentCommands(program);
declareHistoryCommands(program.commandsGroup('Take it back:'));
declareTranscriptCommands(program.commandsGroup('What was it doing?'));
declareScreens(program);
declareSetupCommands(program.commandsGroup('Set-up and upkeep:'));
declareStoreCommands(program);
program.helpCommand(true);
for (const command of program.commands) command.allowExcessArguments(command.name() === 'hook');

// Whatever nothing else has caught is a bug, also in a timer or in a promise that nobody awaits.
process.on('uncaughtException', error => {
	const [name] = program.args;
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

program.parseAsync().catch(error => {
	if (error instanceof CommanderError) {
		process.exitCode = error.exitCode === 0 ? 0 : 2;
	} else if (isUserError(error)) {
		process.stderr.write(`${describeError(error.details)}\n`);
		process.exitCode = error.exitCode;
	} else {
		throw error;
	}
});
