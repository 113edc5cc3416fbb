import {type Command, InvalidArgumentError, Option} from 'commander';
import {lazyCommand} from './lazily.js';
import {editIdIn} from './values.js';

function commentId(typed: string): number {
	const id = editIdIn(typed);
	if (id === undefined)
		throw new InvalidArgumentError('A comment id is a number, as "sidelight comment" shows it.');
	return id;
}

export function declareCommentCommands(program: Command): void {
	lazyCommand(program, 'comment', () => import('../comment.js'))
		.description('send the agent a comment on some lines, or list the comments')
		.argument('[place]', '<file>:<line> or <file>:<line>-<line>')
		.argument('[text]', 'what to say, in quotes; it may have several lines')
		.option('--session <id>', 'send it to this session')
		.addOption(
			new Option('--withdraw <id>', 'take a comment back').argParser(commentId).conflicts(['session', 'json']),
		)
		.option('--json', 'print the list, or the new comment, as JSON');
}
