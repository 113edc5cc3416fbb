/** Vue's shared ESLint config reads every component as it loads, only to sort them by their scripts' language. */

import {textAt} from '../../checks/files/disk.js';
import type {DiskTrace} from '../../checks/host/disk-trace.js';
import type {FileChange} from '../../checks/servers/adapter.js';

export const isVueConfig = (caller: string): boolean => caller === '@vue/eslint-config-typescript';

const scriptTagsOf = (file: string) => `${textAt(file).match(/<script\b[^>]*>/g)}`;

/** Call once the config is loaded. Gives a test of whether a change would make it sort otherwise. */
export function sortingTest(trace: DiskTrace): (change: FileChange) => boolean {
	const tags = new Map(trace.filesReadBy(isVueConfig).map(file => [file, scriptTagsOf(file)]));
	return ({path, kind}) =>
		tags.size > 0 && path.endsWith('.vue') && kind !== 'deleted' && tags.get(path) !== scriptTagsOf(path);
}
