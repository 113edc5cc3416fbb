import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {writeFiles} from './scratch.js';

const FILE = 'sidelight/config.json';
const folderOf = env =>
	process.platform === 'darwin' ? join(env.HOME, 'Library/Preferences') : env.XDG_CONFIG_HOME;

/** Writes the scratch user's config, given as an object or as the file's text. */
export function writeConfig({env}, config) {
	writeFiles(folderOf(env), {[FILE]: typeof config === 'string' ? config : JSON.stringify(config)});
}

export function addToConfig(project, fields) {
	const file = join(folderOf(project.env), FILE);
	writeConfig(project, {...(existsSync(file) && JSON.parse(readFileSync(file, 'utf8'))), ...fields});
}

/** So that a slow machine does not turn a hook's answer into "still checking". */
export const PATIENT = {hookBudgetSeconds: 50};
