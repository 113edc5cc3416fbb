/** Parses the arguments and lazily loads one command. */
import {Command, CommanderError} from 'commander';
import {declareCommentCommands} from './commands/declare/comments.js';
import {declareHistoryCommands, declareStoreCommands} from './commands/declare/history.js';
import {declareLiveCommands, declareSetupCommands} from './commands/declare/live.js';
import {declareReviewCommands} from './commands/declare/review.js';
import {declareScreens} from './commands/declare/screens.js';
import {declareTranscriptCommands} from './commands/declare/transcripts.js';
import {reportFailure, watchForFailures} from './commands/failures.js';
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

watchForFailures(() => program.args[0]);
program.parseAsync().catch(error => {
	if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
	else reportFailure(error);
});
