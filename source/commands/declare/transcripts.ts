import {type Command, Option} from 'commander';
import {lazyCommand} from './lazily.js';

export function declareTranscriptCommands(program: Command): void {
	lazyCommand(program, 'sessions', () => import('../sessions.js'))
		.description("list this project's agent sessions with their subagents, newest first")
		.option('--all', "list every project's")
		.option('--json', 'print JSON');

	lazyCommand(program, 'export', () => import('../export.js'))
		.description('print one transcript as JSON or Markdown')
		.argument('<session>', 'a session id, the start of one, or the path of a transcript')
		.option('--agent <id>', "print this subagent's transcript instead")
		.addOption(new Option('--format <format>', 'what to print').choices(['json', 'markdown']).default('markdown'));

	lazyCommand(program, 'search', () => import('../search.js'))
		.description('find text in what was said, thought, called and returned, subagents included')
		.argument('<text>', 'taken literally; case is ignored unless it has a capital')
		.option('--all', "search every project's sessions")
		.option('--json', 'print JSON');
}
