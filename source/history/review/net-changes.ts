/** What a selection comes to, file by file. Lines are traced only in notebooks, and where something else has a part. */
import {hash} from 'node:crypto';
import type QuickLRU from 'quick-lru';
import {pathsOf} from '../../model/edits.js';
import type {ChangedFile} from '../../model/review.js';
import type {FileTransition} from '../../model/undo.js';
import {remembered} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import {changeOf, type Load} from '../diff/file-diff.js';
import {compare, mayBeNotebook} from './comparison.js';
import type {SelectedFiles} from './selected-files.js';
import {type Change, lastStep, netChange, type Track} from './tracks.js';

export interface NetChange {
	step: FileTransition;
	load: Load;
}

function needsTracing({selection, isSelected, kept}: SelectedFiles, track: Track): boolean {
	const isWhollySelected = (step: Change) =>
		isSelected(step) && !(selection.kind === 'unreviewed' && kept.has(step.id));
	// Whether a notebook is shown by cell depends on all its versions.
	if (mayBeNotebook(track)) return true;
	return selection.kind !== 'range' && !track.slice(track.findIndex(isSelected)).every(isWhollySelected);
}

function netChangeOf(files: SelectedFiles, track: Track, load: Load): NetChange | undefined {
	if (needsTracing(files, track)) return compare(files, track, load);
	const step = netChange(track.slice(track.findIndex(files.isSelected), track.findLastIndex(files.isSelected) + 1));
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
	paths.length === 0 || paths.some(each => isWithin(each, path));

/** By `trackKey`. A review asks for its list after each edit, and most files are then as they were. */
export type KnownChanges = QuickLRU<string, FileTransition | undefined>;

/** All that a file's net change depends on. */
export const trackKey = (files: SelectedFiles, track: Track): string =>
	remembered(trackKeys, track, () => hashOfTrack(files, track));

/** Each selection makes tracks of its own. */
const trackKeys = new WeakMap<Track, string>();

function hashOfTrack({selection, isSelected, kept}: SelectedFiles, track: Track): string {
	const steps = track.map(step => {
		const places = kept.get(step.id) ?? [];
		return [step.id, step.after, step.undone, isSelected(step), places === 'all' || [...places]];
	});
	return hash('sha1', JSON.stringify([selection.kind, lastStep(track).path, steps]), 'base64');
}

export function changedFiles(files: SelectedFiles, load: Load, known: KnownChanges): ChangedFile[] {
	return [...files.tracks].flatMap(([pathNow, track]) => {
		const find = () => netChangeOf(files, track, load)?.step;
		const step = needsTracing(files, track) ? remembered(known, trackKey(files, track), find) : find();
		if (!step) return [];
		const logged = track.find(({before, after}) => before === step.before && after === step.after);
		// The log counts the lines of a notebook's file.
		const lines = mayBeNotebook(track) ? undefined : logged?.lines;
		const {path, fromPath} = step;
		return {path, fromPath, pathNow, change: changeOf(step), lines};
	});
}
