/** What a selection comes to, file by file. Lines are traced only in files that something else has a part in. */
import {changeOf, type Load} from '../diff/file-diff.js';
import {pathsOf} from '../state.js';
import type {FileTransition} from '../types.js';
import {compare} from './comparison.js';
import type {SelectedFiles} from './selected-files.js';
import {lastStep, netChange, type Track} from './tracks.js';
import type {ChangedFile} from './types.js';

export interface NetChange {
	step: FileTransition;
	load: Load;
}

function netChangeOf(files: SelectedFiles, track: Track, load: Load): NetChange | undefined {
	const {selection, isSelected, kept} = files;
	const steps = track.slice(track.findIndex(isSelected));
	const isAlone = steps.every(step => isSelected(step) && !(selection.kind === 'unreviewed' && kept.has(step.id)));
	if (selection.kind !== 'range' && !isAlone) return compare(files, track, load);
	const step = netChange(steps.slice(0, steps.findLastIndex(isSelected) + 1));
	return step && {step, load};
}

/** Of the files that are or were at or below one of these paths, or without any of all. */
export function* netChanges(files: SelectedFiles, load: Load, paths: readonly string[]): Generator<NetChange> {
	for (const track of files.tracks.values()) {
		const isWanted = track.some(step => pathsOf(step).some(path => isAmong(path, paths)));
		const change = isWanted && netChangeOf(files, track, load);
		if (change) yield change;
	}
}

export const isAmong = (path: string, paths: readonly string[]): boolean =>
	paths.length === 0 || paths.some(each => path === each || path.startsWith(`${each}/`));

export function changedFiles(files: SelectedFiles, load: Load): ChangedFile[] {
	return [...files.tracks].flatMap(([pathNow, track]) => {
		const step = netChangeOf(files, track, load)?.step;
		if (!step) return [];
		const lines = track.find(({before, after}) => before === step.before && after === step.after)?.lines;
		const {path, fromPath} = step;
		return {path, fromPath, pathNow, change: changeOf(step), lines, lastId: lastStep(track).id};
	});
}
