import {resolve} from 'node:path';
import {setImmediate as letOthersRun} from 'node:timers/promises';
import {textAt} from '../../checks/files/disk.js';
import type {Round} from '../../checks/servers/adapter.js';
import {pythonOutlineOf} from './outline.js';

/** A file's text, which is parsed only if the file is edited. */
interface Version {
	text: string;
	outline?: string;
}

async function haveSameOutline(before: Version, now: Version): Promise<boolean> {
	now.outline = await pythonOutlineOf(now.text);
	return now.outline !== undefined && now.outline === (before.outline ?? (await pythonOutlineOf(before.text)));
}

/** Gives a function that must see every round, and tells whether its changes can affect only their own files. */
export function localEditTest(project: string): (round: Round) => Promise<boolean> {
	const versions = new Map<string, Version>();
	return async ({isFirst, files, changes}) => {
		const own = new Set(files);
		const areAllEdits = changes.every(({path, kind}) => kind === 'changed' && own.has(path));
		const changedSources = changes.map(({path}) => path).filter(path => own.has(path));
		let isLocal = !isFirst && changes.length > 0 && areAllEdits;
		for (const path of isFirst ? files : changedSources) {
			const before = versions.get(path);
			const now = {text: textAt(resolve(project, path))};
			versions.set(path, now);
			isLocal &&= !!before && (await haveSameOutline(before, now));
			await letOthersRun();
		}
		return isLocal;
	};
}
