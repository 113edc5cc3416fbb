/** A bisect in words, shared by the screen and the command line. */

import {count, someOf} from '../../system/words.js';
import type {CopyLimits, Finding, Progress, Trial, Verdict} from '../bisect.js';
import {momentWords} from './moments.js';

export const idsLabel = (ids: readonly number[]): string =>
	someOf(
		ids.map(id => `#${id}`),
		6,
	);

export function trialWords({editId, without, held}: Trial): string {
	const takenBack = without.length > 0 ? `, without ${idsLabel(without)}` : '';
	const tests = held && held.editId !== editId ? `, with the tests of #${held.editId}` : '';
	return momentWords(editId) + takenBack + tests;
}

const SIGNS: Partial<Record<Verdict, string>> = {passed: '✓ passes', failed: '✖ fails', skipped: '? skipped'};

export const progressWords = ({run, trial, verdict}: Progress): string =>
	`Run ${run}: ${verdict ? SIGNS[verdict] : '◐ running'} ${trialWords(trial)}`;

/** A sentence about some files, or none if there are none. */
const about = (paths: readonly string[], words: string): string[] =>
	paths.length > 0 ? [`${words}: ${someOf(paths)}.`] : [];

export const limitNotes = ({ignored, unversioned, tooLarge}: CopyLimits): string[] => [
	...about(ignored, 'These are ignored or local settings, so every run had them as they are now'),
	...about(unversioned, 'These have no full history, so every run had them as they are now'),
	...about(tooLarge, 'These are too large to copy, so no run had them'),
];

export function findingWords({edits, runs}: Finding): string {
	const ids = idsLabel(edits.map(({id}) => id));
	return `${ids} ${edits.length > 1 ? 'together ' : ''}made it fail. That took ${count(runs, 'run')}.`;
}

export function findingNotes(finding: Finding): string[] {
	const {edits, withoutThem, mayBeMended, heldTests, busy} = finding;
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
		...(mayBeMended ? ['Too many edits followed to tell whether one mended this and another broke it again.'] : []),
		...about(heldTests, 'These tests changed later, and were held fixed so as to find the fault in the code'),
		...limitNotes(finding),
		...about(
			busy,
			'Something kept writing to these in the project, so a write by the command would not have shown',
		),
	];
}
