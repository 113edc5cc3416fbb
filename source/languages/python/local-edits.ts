import {resolve} from 'node:path';
import {setImmediate as letOthersRun} from 'node:timers/promises';
import {textAt} from '../../checks/files/disk.js';
import type {Round} from '../../checks/servers/adapter.js';
import {pythonOutlineOf} from './outline.js';

/** Gives a function that must see every round, and tells whether its changes can affect only their own files. */
export function localEditTest(project: string): (round: Round) => Promise<boolean> {
	const outlines = new Map<string, string | undefined>();
	function isAsBefore(path: string): boolean {
		const before = outlines.get(path);
		const now = pythonOutlineOf(textAt(resolve(project, path)));
		outlines.set(path, now);
		return now !== undefined && now === before;
	}
	return async ({isFirst, files, changes}) => {
		const own = new Set(files);
		const areAllEdits = changes.every(({path, kind}) => kind === 'changed' && own.has(path));
		const changedSources = changes.map(({path}) => path).filter(path => own.has(path));
		let isLocal = !isFirst && changes.length > 0 && areAllEdits;
		for (const path of isFirst ? files : changedSources) {
			if (!isAsBefore(path)) isLocal = false;
			await letOthersRun();
		}
		return isLocal;
	};
}
