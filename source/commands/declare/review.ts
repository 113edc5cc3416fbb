import {type Command, Option} from 'commander';
import {lazyCommand} from './lazily.js';
import {editId, repeatable} from './values.js';

const withSelection = (command: Command): Command =>
	command
		.argument('[edit-or-range]', 'an edit id, or two moments such as 12..20, 0..now or before-refactor..10m')
		.argument('[paths...]', 'only these files and folders')
		.option('--turn', "the edits of the agent's latest turn")
		.option('--step <tool-use-id>', 'the edits of one tool call')
		.option('--agent <id>', 'the edits of one subagent')
		.option('--session <id>', 'the edits of one session; with --turn, whose turn')
		.option('--burst <id>', 'all the edits made together with this one', editId)
		.option('--unreviewed', "the agents' changes that you have not kept, staged or committed")
		.option('--exact-only', "leave out edits that are only likely the agent's");

export function declareReviewCommands(program: Command): void {
	withSelection(lazyCommand(program, 'diff', () => import('../diff.js')))
		.description("print an edit, a range or an agent's work as one patch")
		.addOption(new Option('--stat', 'print only the files and their counts of lines').conflicts('raw'))
		.option('--raw', 'print the exact bytes, as a patch for "git apply"');

	lazyCommand(program, 'why', () => import('../why.js'))
		.description('show the edit, the prompt and the reasoning behind a line')
		.argument('<file:line>')
		.option('--json', 'print them as JSON');

	withSelection(lazyCommand(program, 'keep', () => import('../keep.js')))
		.description('mark changes as reviewed')
		.option(
			'--only <path[:hunk]>',
			'only this file, or this hunk as "diff" counts them; may be repeated',
			repeatable,
		);

	lazyCommand(program, 'stage', () => import('../stage.js'))
		.description("put what you have kept in git's index")
		.option('--dry-run', 'show what would be staged, and change nothing')
		.option('--json', 'print the result as JSON');
}
