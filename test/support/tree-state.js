import {hash} from 'node:crypto';
import {lstatSync, readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';

/** Every file and folder, ignored ones too, with its hash and times. */
export function treeState(folder) {
	return readdirSync(folder, {withFileTypes: true}).flatMap(entry => {
		const path = join(folder, entry.name);
		const {mtimeMs, ctimeMs} = lstatSync(path);
		const own = `${path} ${mtimeMs} ${ctimeMs} ${entry.isFile() ? hash('sha1', readFileSync(path)) : ''}`;
		return [own, ...(entry.isDirectory() ? treeState(path) : [])];
	});
}
