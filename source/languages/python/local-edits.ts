import {resolve} from 'node:path';
import {setImmediate as letOthersRun} from 'node:timers/promises';
import {textAt} from '../../checks/files/disk.js';
import type {Round} from '../../checks/servers/adapter.js';
import {pythonOutlineOf} from './outline.js';

async function haveSameOutline(before: string | undefined, now: string | undefined): Promise<boolean> {
	if (before === undefined || now === undefined) return false;
	const outline = await pythonOutlineOf(now);
	return outline !== undefined && outline === (await pythonOutlineOf(before));
}

/** Gives a function that must see every round, and tells whether its changes can affect only their own files. */
export function localEditTest(project: string): (round: Round) => Promise<boolean> {
	/** Kept whole, so that only edited files are ever parsed. */
	const texts = new Map<string, string>();
	return async ({isFirst, files, changes}) => {
		const own = new Set(files);
		const areAllEdits = changes.every(({path, kind}) => kind === 'changed' && own.has(path));
		const changedSources = changes.map(({path}) => path).filter(path => own.has(path));
		let isLocal = !isFirst && changes.length > 0 && areAllEdits;
		for (const path of isFirst ? files : changedSources) {
			const before = texts.get(path);
			texts.set(path, textAt(resolve(project, path)));
			isLocal &&= await haveSameOutline(before, texts.get(path));
			await letOthersRun();
		}
		return isLocal;
	};
}
