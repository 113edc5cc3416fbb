/** Whether Gemini CLI will run sidelight's hooks. Trust in a folder is never given for the person. */
import {dirname, join} from 'node:path';
import {jsonTable, tableAt} from '../../checks/files/config-text.js';
import {textAt} from '../../checks/files/disk.js';
import type {ErrorMessage} from '../../system/errors.js';
import {asList} from '../../system/fields.js';
import {isWithin} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import {mentionsOurHooks} from '../settings-file.js';
import {GEMINI_SETTINGS, geminiHome} from './home.js';

const settingsAt = (path: string) => jsonTable(textAt(path));

/** Of the rules that cover the folder, the one with the longest path counts. */
function isTrusted(folder: string): boolean {
	const {GEMINI_CLI_TRUST_WORKSPACE: said, GEMINI_CLI_TRUSTED_FOLDERS_PATH: list} = process.env;
	if (said === 'true' || said === 'false') return said === 'true';
	const user = settingsAt(join(geminiHome(), GEMINI_SETTINGS.user));
	if (tableAt(user, 'security', 'folderTrust')?.enabled === false) return true;
	const [rule] = Object.entries(settingsAt(list || join(geminiHome(), 'trustedFolders.json')))
		.filter(([path, level]) => isWithin(realPath(level === 'TRUST_PARENT' ? dirname(path) : path), folder))
		.sort(([a], [b]) => b.length - a.length);
	return rule !== undefined && rule[1] !== 'DO_NOT_TRUST';
}

export function geminiObstacle(root: string): ErrorMessage | undefined {
	const own = join(root, GEMINI_SETTINGS.project);
	const user = join(geminiHome(), GEMINI_SETTINGS.user);
	if (![own, user].some(mentionsOurHooks)) return undefined;
	const switches = [own, user].map(path => ({path, ...tableAt(settingsAt(path), 'hooksConfig')}) as Switches);
	const deciding = switches.find(({enabled}) => enabled !== undefined);
	const off =
		deciding?.enabled === false ? deciding : switches.find(({disabled}) => asList(disabled).includes('sidelight'));
	if (off)
		return {cause: `The hooks do not run, because of "hooksConfig" in ${off.path}.`, nextStep: 'Take that out.'};
	// That goes for the user's own hooks too.
	if (isTrusted(root)) return undefined;
	return {
		cause: 'Gemini CLI skips the hooks until you have trusted this folder.',
		nextStep: 'Start "gemini" here and choose "Trust folder", or type /permissions there.',
	};
}

interface Switches {
	path: string;
	enabled?: unknown;
	disabled?: unknown;
}
