import {join} from 'node:path';
import {writeFiles} from './scratch.js';

/** Writes the scratch user's config, given as an object or as the file's text. */
export function writeConfig({env}, config) {
	const folder = process.platform === 'darwin' ? join(env.HOME, 'Library/Preferences') : env.XDG_CONFIG_HOME;
	writeFiles(folder, {'sidelight/config.json': typeof config === 'string' ? config : JSON.stringify(config)});
}

/** So that a slow machine does not turn a hook's answer into "still checking". */
export const PATIENT = {hookBudgetSeconds: 50};
