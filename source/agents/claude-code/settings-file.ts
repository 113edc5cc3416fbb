/** Reads and writes a settings file of Claude Code. Invariant: a file that is not understood is refused. */
import {mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync} from 'node:fs';
import {dirname} from 'node:path';
import {codeOf, isSystemError, messageOf, UserError, unlessSystemError} from '../../system/errors.js';
import {isFields} from '../../system/fields.js';
import {realPath} from '../../system/real-path.js';
import {statOf} from '../../system/stats.js';
import {isLocalSettings} from './local-settings.js';

export type Settings = Record<string, unknown> & {hooks?: Record<string, unknown[]>};

export function readSettings(path: string): {text: string; settings: Settings} {
	const refuse = (why: string) =>
		new UserError({cause: `${path} ${why}`, nextStep: 'Nothing was changed. Correct the file, then try again.'});
	let text: string;
	let settings: Settings;
	try {
		text = new TextDecoder('utf-8', {fatal: true}).decode(readFileSync(path));
		settings = JSON.parse(text.trim() || '{}');
	} catch (error) {
		if (codeOf(error) === 'ENOENT') return {text: '', settings: {}};
		const isMalformed = error instanceof SyntaxError || codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA';
		if (!isMalformed && !isSystemError(error)) throw error;
		throw refuse(`cannot be read as JSON: ${messageOf(error)}`);
	}
	if (!isFields(settings)) throw refuse('does not hold a JSON object.');
	const {hooks = {}} = settings;
	if (!isFields(hooks) || !Object.values(hooks).every(Array.isArray))
		throw refuse('has a "hooks" field that is not an object of lists.');
	return {text, settings};
}

/** Keeps the file's indentation, line endings, mode, and a link to it. With no settings left, a project's file goes. */
export function writeSettings(path: string, settings: Settings, former: string): void {
	const json = `${JSON.stringify(settings, undefined, /^[ \t]+(?=")/m.exec(former)?.[0] ?? 2)}\n`;
	const target = realPath(path);
	const temporary = `${target}.${process.pid}.tmp`;
	try {
		if (Object.keys(settings).length === 0 && target === path && isLocalSettings(path)) {
			rmSync(path);
			if (readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
			return;
		}
		mkdirSync(dirname(target), {recursive: true});
		const mode = statOf(target)?.mode;
		writeFileSync(temporary, former.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json, {mode, flush: true});
		renameSync(temporary, target);
	} catch (error) {
		unlessSystemError(() => rmSync(temporary));
		if (!isSystemError(error)) throw error;
		const cause = `Cannot write ${path}: ${messageOf(error)}`;
		throw new UserError({cause, nextStep: 'Check that the folder is writable.'}, 1);
	}
}
