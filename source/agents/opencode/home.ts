import {homedir} from 'node:os';
import {join, resolve} from 'node:path';

/** It follows the XDG folders on macOS too. */
const folderIn = (named: string | undefined, usual: string) =>
	join(resolve(named || join(homedir(), usual)), 'opencode');

export const opencodeHome = (): string => folderIn(process.env.XDG_DATA_HOME, '.local/share');
export const opencodeConfig = (): string => folderIn(process.env.XDG_CONFIG_HOME, '.config');
