import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';

/** Everything in a project's state folder, to look for what must not be there. */
export function storedBytes({env}) {
	const entries = readdirSync(env.SIDELIGHT_STATE_DIR, {recursive: true, withFileTypes: true});
	return Buffer.concat(
		entries.filter(entry => entry.isFile()).map(({parentPath, name}) => readFileSync(join(parentPath, name))),
	);
}
