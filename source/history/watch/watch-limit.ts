import {existsSync, readFileSync} from 'node:fs';

const SETTING = '/proc/sys/fs/inotify/max_user_watches';

/** How many folders all of this user's programs together may watch. Only Linux has such a limit. */
export const watchLimit = (): number | undefined =>
	existsSync(SETTING) ? Number(readFileSync(SETTING, 'utf8')) : undefined;
