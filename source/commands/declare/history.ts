import {type Command, Option} from 'commander';
import {USUAL_LIMIT_SECONDS} from '../../model/bisect.js';
import {lazyCommand} from './lazily.js';
import {editId, repeatable, seconds} from './values.js';

const MOMENT = 'an edit id, a mark, a clock time such as 14:30, or an age such as 10m';

export function declareHistoryCommands(program: Command): void {
	lazyCommand(program, 'log', () => import('../log.js'))
		.description('list the recorded edits, newest first')
		.argument('[file]', 'only the edits to this file')
		.option('--json', 'print them as JSON');

	lazyCommand(program, 'show', () => import('../show.js'))
		.description('print a file as it was')
		.argument('<file>')
		.requiredOption('--at <moment>', MOMENT);

	lazyCommand(program, 'mark', () => import('../mark.js'))
		.description('name the present moment, for show, diff, rewind and bisect')
		.argument('<name>');

	const undo = lazyCommand(program, 'undo', () => import('../undo.js'))
		.description("take back a file's newest edit, an older one, or an agent's work")
		.argument('[file]', 'take back its newest edit; again goes further back')
		.option('--edit <id>', 'one edit, keeping the later ones', editId)
		.option('--burst <id>', 'all the edits made together with this one', editId)
		.option('--step <tool-use-id>', 'the edits of one tool call')
		.option('--turn', "the edits of the agent's latest turn")
		.option('--agent <id>', 'the edits of one subagent')
		.option('--session <id>', 'whose turn, when several sessions are active')
		.addOption(
			new Option('--include-likely', "also undo edits that are only likely the agent's").conflicts('exactOnly'),
		)
		.option('--exact-only', "keep edits that are only likely the agent's")
		.option(
			'--only <path[:hunk]>',
			'only this file, or this hunk as "diff" counts them; may be repeated',
			repeatable,
		);

	const redo = lazyCommand(program, 'redo', () => import('../redo.js'))
		.description('reverse the latest undo or rewind')
		.argument('[file]', 'the latest one to this file');

	const rewind = lazyCommand(program, 'rewind', () => import('../rewind.js'))
		.description('put every file as it was at an earlier moment')
		.argument('[moment]', MOMENT)
		.option('--green', 'the last checked moment with no new errors');

	for (const command of [undo, redo]) {
		const description = 'do what does not conflict, and leave the rest as it is or put it between markers';
		command.addOption(new Option('--on-conflict <way>', description).choices(['clean', 'markers']));
	}

	for (const command of [undo, redo, rewind]) {
		command
			.option('--dry-run', 'show what would change, and change nothing')
			.option('--force', 'if a file is not as last recorded, store it as it is and go on')
			.option('--skip-unrestorable', 'leave out files whose needed version is not stored')
			.option('--across-branches', 'go on across a switch of branch, or during a merge or rebase')
			.option('--json', 'print the result as JSON');
	}

	lazyCommand(program, 'bisect', () => import('../bisect.js'))
		.description('find the edit that made a command fail, by running it in a copy')
		.usage('[options] -- <command...>')
		.argument('<command...>', 'exits with 0 to pass, 125 to skip a moment, and anything else to fail')
		.option('--good <moment>', "when it passed; by default the agent's last pass of it, or the oldest moment kept")
		.option('--bad <moment>', 'when it failed; by default now')
		.option('--timeout <seconds>', 'give up if one run takes longer', seconds, USUAL_LIMIT_SECONDS)
		.option('--json', 'print the result as JSON');
}

export function declareStoreCommands(program: Command): void {
	lazyCommand(program, 'forget', () => import('../forget.js'))
		.description('erase stored history, content included')
		.argument('[file]', 'only that of this file')
		.option('--gone', 'the histories whose folders are gone, or that of the one named')
		.option('--yes', 'do not ask first');

	lazyCommand(program, 'recover', () => import('../recover.js'))
		.description('write out the files of a folder that is gone, such as a removed worktree')
		.argument('<old-folder>', 'where it was')
		.argument('<new-folder>', 'a new or empty folder to write them to');

	lazyCommand(program, 'adopt', () => import('../adopt.js'))
		.description('take over the history of a project that was moved here')
		.argument('<old-folder>', 'where the project was');
}
