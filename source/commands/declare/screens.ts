import {existsSync} from 'node:fs';
import {resolve} from 'node:path';
import type {Command} from 'commander';
import {TroubleError} from '../../base/trouble.js';
import {lazily} from './lazily.js';

/** A word that is neither a command nor a folder is most likely a mistyped command. */
async function refuseMistypedCommand(program: Command): Promise<void> {
	const [word] = program.args;
	if (word === undefined || existsSync(resolve(program.opts().C ?? '.', word))) return;
	const {closest} = await import('../../base/closest.js');
	const guess = closest(
		word,
		program.commands.map(command => command.name()),
	);
	throw new TroubleError({
		cause: `There is no command or folder "${word}".`,
		nextStep: guess
			? `Did you mean "sidelight ${guess}"?`
			: 'Name the folder of your project; "sidelight --help" lists the commands.',
	});
}

export function declareScreens(program: Command): void {
	program
		.usage('[options] [dir | command]')
		.argument('[dir]', 'the project to open')
		.option('--ascii', 'draw with ASCII characters only')
		.option('--bell', 'ring the bell at the first new error')
		.helpCommand(true)
		// So that a mistyped command gets its suggestion whatever follows it.
		.allowExcessArguments()
		.action(async function (this: Command) {
			await refuseMistypedCommand(program);
			if (program.args.length > 1) program.error('error: too many arguments. Name one folder.');
			await lazily(() => import('../app.js')).call(this);
		});

	program
		.command('browse')
		.description('open the transcript browser alone')
		.argument('[session-id or path]', 'a transcript to open at its end')
		.action(lazily(() => import('../browse.js')));
}
