import {resolve} from 'node:path';
import {setImmediate as letOthersRun} from 'node:timers/promises';
import {textAt} from '../../checks/files/disk.js';
import type {Round} from '../../checks/servers/adapter.js';
import {outlineOf} from './outline.js';

/** Gives a function that must see every round, and tells whether its changes can affect only their own files. */
export function localEditTest(project: string): (round: Round) => Promise<boolean> {
	const outlines = new Map<string, string | undefined>();
	function isAsBefore(path: string): boolean {
		const [before, now] = [outlines.get(path), outlineOf(textAt(resolve(project, path)))];
		outlines.set(path, now);
		return now !== undefined && now === before;
	}
	return async ({isFirst, files, changes}) => {
		const own = new Set(files);
		let isLocal =
			!isFirst && changes.length > 0 && changes.every(({path, kind}) => kind === 'changed' && own.has(path));
		for (const path of isFirst ? files : changes.map(change => change.path).filter(each => own.has(each))) {
			if (!isAsBefore(path)) isLocal = false;
			await letOthersRun();
		}
		return isLocal;
	};
}
