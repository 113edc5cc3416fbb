/** The shell line by which a client runs sidelight's hook. */
import {accessSync, constants, existsSync} from 'node:fs';
import {createRequire} from 'node:module';
import {delimiter, isAbsolute, join} from 'node:path';
import {unlessSystemError} from '../system/errors.js';
import {simpleCommands, unquoted} from '../system/shell-line.js';
import {shellWord} from '../system/shell-word.js';

export const CANNOT_RUN =
	'sidelight cannot be run, so edits are neither recorded nor checked. Install it and run "sidelight init" again, or take its hooks out of the settings.';

/** For `hook --wait`. A session that is idle for longer gets its comments at its next prompt. */
export const LONGEST_WAIT_SECONDS = 24 * 3600;

/**
 * Tries the Node and the sidelight that wrote it, so that PATH does not matter. An upgrade takes those away, and a
 * container's are not on its host, so PATH comes next. If none runs, it prints `otherwise` and the agent goes on.
 */
export function hookCommand(flags: readonly string[], otherwise?: string): string {
	const program = shellWord(createRequire(import.meta.url).resolve('#dist/sidelight.cjs'));
	const ways = [`${shellWord(process.execPath)} ${program}`, `node ${program}`, 'sidelight'];
	// Without braces, as a client may give it to the person's own shell, and that may be fish.
	const tries = ways.map(way => [way, 'hook', ...flags, '2>/dev/null'].join(' '));
	return [...tries, otherwise ? `printf '%s\\n' ${shellWord(otherwise)}` : 'true'].join(' || ');
}

/** Also true of a settings file's whole text. */
export const isOurCommand = (text: unknown): boolean =>
	/(^|[\s/'"])sidelight(\.cjs)?(\\?['"])? hook(\s|[";]|$)/.test(String(text));

export function isRunnable(name: string): boolean {
	const places = name.includes('/')
		? [name]
		: (process.env.PATH ?? '').split(delimiter).map(folder => join(folder, name));
	return places.some(path => unlessSystemError(() => accessSync(path, constants.X_OK) ?? true));
}

/** Whether any of the line's ways to run the hook leads somewhere. The line comes from the project, so it is only read. */
export function canRun(command: string): boolean {
	return simpleCommands(command).some(({words}) => {
		const [program = '', ...rest] = words.map(unquoted).filter(word => word !== '{');
		const paths = rest.filter(word => isAbsolute(word));
		return rest.includes('hook') && isRunnable(program) && paths.every(existsSync);
	});
}
