/** A bisect in words, shared by the screen and the command line. */

import {count, someOf} from '../../system/words.js';
import type {Finding, Progress, Trial, Verdict} from '../bisect.js';
import {momentWords} from './moments.js';

export const idsLabel = (ids: readonly number[]): string =>
	someOf(
		ids.map(id => `#${id}`),
		6,
	);

export const trialWords = ({editId, without}: Trial): string =>
	momentWords(editId) + (without.length > 0 ? `, without ${idsLabel(without)}` : '');

const SIGNS: Partial<Record<Verdict, string>> = {passed: '✓ passes', failed: '✖ fails', skipped: '? skipped'};

export const progressWords = ({run, trial, verdict}: Progress): string =>
	`Run ${run}: ${verdict ? SIGNS[verdict] : '◐ running'} ${trialWords(trial)}`;

export const unversionedWords = (paths: readonly string[]): string =>
	`These have no full history, so every run had them as they are now: ${someOf(paths)}.`;

export function findingWords({edits, runs}: Finding): string {
	const ids = idsLabel(edits.map(({id}) => id));
	return `${ids} ${edits.length > 1 ? 'together ' : ''}made it fail. That took ${count(runs, 'run')}.`;
}

export function findingNotes({edits, withoutThem, shared, unversioned}: Finding): string[] {
	const it = edits.length > 1 ? 'them' : 'it';
	const mending: Record<Verdict, string> = {
		passed: `The present files pass without ${it}, so an undo mends it.`,
		failed: `The present files still fail without ${it}: a later edit builds on ${it}, or breaks something too.`,
		skipped: `On the present files without ${it}, the command could not decide.`,
		conflict: `Later edits changed the same lines, so the present files could not be tried without ${it}.`,
		lost: `The present files could not be tried without ${it}, because a version is no longer kept.`,
	};
	return [
		mending[withoutThem],
		...(unversioned.length > 0 ? [unversionedWords(unversioned)] : []),
		...(shared.length > 0 ? [`Too large to copy, so shared with the live tree: ${someOf(shared)}.`] : []),
	];
}
