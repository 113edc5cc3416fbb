/** Narrows an undo to the files and hunks that `--only` names. */

import type {HistoryActions} from '../model/actions.js';
import type {EditSelection, Part, ReviewFile} from '../model/review.js';
import type {UndoRequest} from '../model/undo.js';
import {UserError} from '../system/errors.js';
import {count, someOf} from '../system/words.js';
import {type ProjectOption, projectFile} from './project.js';

export interface Only {
	/** A file, or without a hunk also a folder. */
	path: string;
	/** Counted from 1. */
	hunk?: number;
	/** What it names if the number is part of the file's name. */
	wholePath: string;
}

export function parseOnly(root: string, typed: string, options: ProjectOption): Only {
	const [, name = typed, hunk] = /^(.+):(\d{1,9})$/s.exec(typed) ?? [];
	const wholePath = projectFile(root, typed, options);
	return {path: projectFile(root, name, options), hunk: hunk === undefined ? undefined : Number(hunk), wholePath};
}

export const isNamedBy = ({path, wholePath, hunk}: Only, file: string | undefined): boolean =>
	file === path || file === wholePath || (hunk === undefined && !!file?.startsWith(`${path}/`));

function hunkKey({path, hunks, key}: ReviewFile, number: number | undefined): string {
	if (number === undefined) return key;
	const hunk = hunks[number - 1];
	if (hunk) return hunk.key;
	const choices = someOf(
		hunks.map(({newStart}, at) => `${at + 1} (line ${newStart})`),
		20,
	);
	const nextStep = hunks.length > 0 ? `Choose one of ${choices}.` : 'Name the file without a number.';
	throw new UserError({
		cause: `${path} has ${count(hunks.length, 'hunk')} here, so there is no hunk ${number}.`,
		nextStep,
	});
}

export async function narrowed(
	history: HistoryActions,
	selection: EditSelection,
	wanted: readonly Only[],
): Promise<UndoRequest> {
	const {files} = await history.changedFiles(selection);
	const chosen = wanted.flatMap(only => {
		const named = files.filter(file =>
			[file.path, file.fromPath, file.pathNow].some(path => isNamedBy(only, path)),
		);
		const nextStep =
			files.length > 0
				? `Choose among ${someOf(
						files.map(file => file.path),
						20,
					)}.`
				: 'Nothing is left of it.';
		if (named.length === 0)
			throw new UserError({cause: `${only.path} has no changes in what is to be undone.`, nextStep});
		return named.map(({pathNow}) => ({pathNow, hunk: pathNow === only.wholePath ? undefined : only.hunk}));
	});
	const reviewed = await history.reviewFiles(selection, [...new Set(chosen.map(({pathNow}) => pathNow))]);
	const byPath = new Map(reviewed.map(file => [file.pathNow, file]));
	const parts: Part[] = [];
	for (const {pathNow, hunk} of chosen) {
		const file = byPath.get(pathNow);
		if (file) parts.push({path: pathNow, key: hunkKey(file, hunk)});
	}
	return {kind: 'parts', selection, parts};
}
