import {existsSync} from 'node:fs';
import {resolve} from 'node:path';
import type {Command} from 'commander';
import {UserError} from '../../system/errors.js';
import {lazyCommand, runCommand} from './lazily.js';

/** A word that is neither a command nor a folder is most likely a mistyped command. */
async function refuseMistyped(program: Command): Promise<void> {
	const isFolder = (word: string) => !word.startsWith('-') && existsSync(resolve(program.opts().C ?? '.', word));
	const word = program.args.find((each, index) => index > 0 || !isFolder(each));
	if (word === undefined) return;
	const isOption = word.startsWith('-');
	const known = isOption
		? program.options.map(option => option.long).filter(name => name !== undefined)
		: program.commands.map(command => command.name());
	const guess = (await import('../../system/closest.js')).closest(word, [...known, '--help']);
	let cause = isOption ? `The app has no option ${word}.` : `There is no command or folder "${word}".`;
	if (isFolder(word) || known.includes(word))
		cause = 'The app takes one folder; for a command, name the project with -C.';
	const nextStep = guess ? `Did you mean "sidelight ${guess}"?` : '"sidelight --help" lists what it takes.';
	throw new UserError({cause, nextStep});
}

export function declareScreens(program: Command): void {
	program
		.usage('[options] [dir | command]')
		.argument('[dir]', 'the project to open')
		.option('--ascii', 'draw with ASCII characters only')
		.option('--bell', 'ring at the first new error, and when a session waits or is done')
		// So that a mistyped command gets its suggestion whatever follows it.
		.allowExcessArguments()
		.allowUnknownOption()
		.action(async () => {
			await refuseMistyped(program);

			await runCommand(program, await import('../app.js'));
		});

	lazyCommand(program, 'browse', () => import('../browse.js'))
		.description('open the transcript browser alone')
		.argument('[session-id or path]', 'a transcript to open at its end');
}
