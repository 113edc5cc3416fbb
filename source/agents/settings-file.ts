/** Reads and writes a client's settings file. Invariant: one that is not understood is refused, and left as it is. */
import {
	existsSync,
	lstatSync,
	mkdirSync,
	readdirSync,
	readFileSync,
	renameSync,
	rmdirSync,
	rmSync,
	writeFileSync,
} from 'node:fs';
import {dirname} from 'node:path';
import {codeOf, isSystemError, messageOf, UserError, unlessSystemError} from '../system/errors.js';
import {realPath} from '../system/real-path.js';
import {statOf} from '../system/stats.js';
import {isOurCommand} from './hook-command.js';

/** Gives `use` the file's text, which is empty if there is none. */
export function withSettings<Result>(path: string, use: (text: string) => Result): Result {
	try {
		return use(existsSync(path) ? new TextDecoder('utf-8', {fatal: true}).decode(readFileSync(path)) : '');
	} catch (error) {
		const isMalformed = error instanceof SyntaxError || codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA';
		if (!isMalformed && !isSystemError(error)) throw error;
		const nextStep = 'It is left as it is. Correct it, then run "sidelight init".';
		throw new UserError({cause: `${path} cannot be read: ${messageOf(error)}`, nextStep});
	}
}

/** Keeps the file's mode, and a link to it. With no text left, the file goes, and so do the empty folders below `top`. */
export function writeSettings(path: string, text: string, top: string): void {
	const target = realPath(path);
	const temporary = `${target}.${process.pid}.tmp`;
	try {
		if (text === '' && !lstatSync(path).isSymbolicLink()) {
			rmSync(path);
			for (let folder = dirname(path); folder !== top && readdirSync(folder).length === 0; folder = dirname(folder))
				rmdirSync(folder);
			return;
		}
		mkdirSync(dirname(target), {recursive: true});
		writeFileSync(temporary, text || '{}\n', {mode: statOf(target)?.mode, flush: true});
		renameSync(temporary, target);
	} catch (error) {
		unlessSystemError(() => rmSync(temporary));
		if (!isSystemError(error)) throw error;
		throw new UserError(
			{cause: `Cannot write ${path}: ${messageOf(error)}`, nextStep: 'Check that the folder is writable.'},
			1,
		);
	}
}

export const mentionsOurHooks = (path: string): boolean =>
	isOurCommand(unlessSystemError(() => readFileSync(path, 'utf8')));
