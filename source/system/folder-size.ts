import {join} from 'node:path';
import {entriesIn} from './folder-names.js';
import {statOf} from './stats.js';

export function bytesBelow(folder: string): number {
	const sizes = entriesIn(folder).map(entry => {
		const path = join(folder, entry.name);
		if (entry.isDirectory()) return bytesBelow(path);
		return entry.isFile() ? (statOf(path)?.size ?? 0) : 0;
	});
	return sizes.reduce((sum, size) => sum + size, 0);
}
