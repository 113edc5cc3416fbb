import {Argument, type Command, Option} from 'commander';
import {CHECK_TIMEOUT_SECONDS} from './defaults.js';
import {lazyCommand} from './lazily.js';
import {repeatable, seconds} from './values.js';

/** These options belong to the program, so they may stand before or after a command. */
export function declareLiveCommands(program: Command): void {
	program
		.option('--server <command>', 'also run this language server; may be repeated', repeatable)
		.option('--extensions <a,b>', 'the file extensions that --server is for', repeatable)
		.option('--stop-hook', 'send an agent back once if it stops with new errors, failing tests or concerns');

	lazyCommand(program, 'watch', () => import('../watch.js'))
		.description('record and check with no screen, printing what happens')
		.option('--json', 'print one JSON object a line');

	lazyCommand(program, 'check', () => import('../check.js'))
		.description('wait until every change on disk is checked, then list the new problems')
		.option('--all', 'list the older problems too')
		.option('--full', 'check every file again, not only those that the changes can affect')
		.option('--json', 'print the result as JSON')
		.option('--timeout <seconds>', 'give up waiting after this long', seconds, CHECK_TIMEOUT_SECONDS);

	lazyCommand(program, 'report', () => import('../report.js'))
		.description('say what came of each turn that still needs a look, in Markdown')
		.addOption(new Option('--turn', 'of the latest turn').conflicts('since'))
		.option('--since <moment>', 'of the turns since an edit, a mark, a clock time or an age')
		.option('--session <id>', 'of this session only')
		.option('--json', 'print it as JSON')
		.option('--timeout <seconds>', 'give up waiting for the checks after this long', seconds, 300);

	lazyCommand(program, 'status', () => import('../status.js'))
		.description('show every working tree of this repository and its agents')
		.option('--json', 'print them as JSON')
		.addOption(new Option('--short', 'one line for all, for a status bar').conflicts('json'));
}

export function declareSetupCommands(program: Command): void {
	lazyCommand(program, 'init', () => import('../init.js'))
		.description("add sidelight's hooks to your agent's settings for this project")
		.option('--for <client>', 'only for this client; may be repeated', repeatable)
		.option('--remove', 'take them out')
		.option('--global', 'use your own settings, which cover every repository')
		.option('--no-start', 'have them work only while sidelight is open');

	program
		.command('hook')
		.description("called by the agent's client, with a payload on standard input")
		.option('--start', 'start an instance where none runs')
		.option('--wait', 'wait beside an idle session, and print a line once it has comments')
		.option('--for <client>', 'the client that calls')
		.allowUnknownOption()
		.action(async options => (await import('../hook.js')).runHook({...options, C: program.opts().C}));

	lazyCommand(program, 'stop', () => import('../stop.js'))
		.description("end this project's background instance")
		.option('--all', "end every project's");

	lazyCommand(program, 'doctor', () => import('../doctor.js'))
		.description('show the servers, watcher, hooks and store, and how to fix what is wrong')
		.option('--json', 'print the findings as JSON');

	program
		.command('completions')
		.description('print the script that completes commands and flags in your shell')
		.usage('<bash | zsh | fish>')
		.addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
		.argument('[typed...]')
		.action(async (shell, typed) => (await import('../completions.js')).run(program, shell, typed));
}
