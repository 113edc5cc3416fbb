/** Finds the files and hunks that `--only` names. Invariant: a number means the hunk that `diff` last printed under it. */

import type {HistoryActions} from '../model/actions.js';
import type {ChangedFile, EditSelection, Part, ReviewFile} from '../model/review.js';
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

function hunkKey({path, hunks, key}: ReviewFile, number: number | undefined, shown: string[] | null): string {
	if (number === undefined) return key;
	const keys = hunks.map(hunk => hunk.key);
	const wanted = (shown ?? keys)[number - 1];
	if (wanted !== undefined && keys.includes(wanted)) return wanted;
	if (shown && shown.join() !== keys.join()) {
		const cause = `Hunk ${number} of ${path} is not as "sidelight diff" last showed it, so nothing was done.`;
		throw new UserError({cause, nextStep: 'Run that diff again, and count in what it prints.'}, 1);
	}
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

function filesNamed(only: Only, files: readonly ChangedFile[]): {pathNow: string; hunk?: number}[] {
	const named = files.filter(file => [file.path, file.fromPath, file.pathNow].some(path => isNamedBy(only, path)));
	if (named.length > 0)
		return named.map(({pathNow}) => ({pathNow, hunk: pathNow === only.wholePath ? undefined : only.hunk}));
	const paths = files.map(file => file.path);
	const nextStep = files.length > 0 ? `Choose among ${someOf(paths, 20)}.` : 'Nothing is left of it.';
	throw new UserError({cause: `${only.path} has no changes in that selection.`, nextStep});
}

/** With nothing `wanted`, each file whole. `shownAs` is left out for a selection that cannot change. */
export async function namedParts(
	history: HistoryActions,
	selection: EditSelection,
	wanted: readonly Only[],
	shownAs?: string,
): Promise<Part[]> {
	const {files} = await history.changedFiles(selection);
	const chosen: ReturnType<typeof filesNamed> =
		wanted.length > 0 ? wanted.flatMap(only => filesNamed(only, files)) : files;
	const reviewed = await history.reviewFiles(selection, [...new Set(chosen.map(({pathNow}) => pathNow))]);
	const shown =
		shownAs === undefined
			? []
			: await history.shownKeys(
					shownAs,
					reviewed.map(({path}) => path),
				);
	const byPath = new Map(reviewed.map((file, at) => [file.pathNow, {file, keys: shown[at] ?? null}]));
	const parts: Part[] = [];
	for (const {pathNow, hunk} of chosen) {
		const found = byPath.get(pathNow);
		if (found) parts.push({path: pathNow, key: hunkKey(found.file, hunk, found.keys)});
	}
	return parts;
}
