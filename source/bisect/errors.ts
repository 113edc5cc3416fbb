/** Why a bisect stops without an answer. */
import {tmpdir} from 'node:os';
import type {BisectRequest, CopyLimits, Trial} from '../model/bisect.js';
import {replaceRoot} from '../model/test-runs.js';
import {idsLabel, limitNotes, trialWords} from '../model/words/bisect.js';
import {momentWords} from '../model/words/moments.js';
import {codeOf, isSystemError, messageOf, UserError} from '../system/errors.js';
import {count, someOf} from '../system/words.js';

const SHOWN_LINES = 12;
const SHOWN_PATHS = 20;

type Ended = {output: string};

function undecided(cause: string, nextStep: string, output = ''): UserError {
	const end = output && `\n${output.split('\n').slice(-SHOWN_LINES).join('\n').replace(/^/gm, '  ')}`;
	return new UserError({cause: cause + end, nextStep}, 1);
}

export const nothingBetween = (good: number, bad: number): UserError =>
	undecided(
		good > bad
			? `The good moment, ${momentWords(good)}, is later than the bad one.`
			: `No edit has been recorded since the good moment, ${momentWords(good)}.`,
		'Name an earlier one with "sidelight bisect --good". If the command fails with the same files, no edit is to blame.',
	);

export const notKept = (editId: number, paths: readonly string[] = []): UserError =>
	undecided(
		`What ${paths.length > 0 ? someOf(paths) : 'the files'} held ${momentWords(editId)} is no longer kept.`,
		'Name a later moment, or leave it out to search all that is kept.',
	);

export const notFound = ({command}: BisectRequest, {output}: Ended): UserError =>
	undecided(`The command cannot be started: ${command}`, 'Check its name, the folder and PATH.', output);

export const hangs = ({limitSeconds}: BisectRequest, trial: Trial, output: string): UserError =>
	undecided(
		`The command did not end within ${count(limitSeconds, 'second')} ${trialWords(trial)}.`,
		'Turn its watch mode off, or raise "sidelight bisect --timeout". If the hang is the fault, put "timeout 60" before the command.',
		output,
	);

export const skipsEnd = (editId: number, {output}: Ended): UserError =>
	undecided(
		`The command cannot decide ${momentWords(editId)}, which is an end of the search.`,
		'Name another moment with "sidelight bisect --good" or "--bad".',
		output,
	);

export function failsAtGood({root}: BisectRequest, good: number, {output}: Ended, limits: CopyLimits): UserError {
	const [live] = replaceRoot(output, root, '\0').match(/(?<=\0\/)[^\s:'"),]+/) ?? [];
	const cause = [`In the copy, the command also fails ${momentWords(good)}.`, ...limitNotes(limits)].join(' ');
	if (live) {
		const nextStep = 'An absolute path in something outside the project leads there. Make it relative.';
		return undecided(`${cause} It read ${live} from the live tree.`, nextStep, output);
	}
	const nextStep =
		'If it did fail then, name another moment with "sidelight bisect --good". If it needs a folder beside the project, name that in the command, as in: env NEEDS=../shared npm test';
	return undecided(cause, nextStep, output);
}

export const passesAtBad = (bad: number, limits: CopyLimits): UserError =>
	undecided(
		[`In the copy, the command passes ${momentWords(bad)}.`, ...limitNotes(limits)].join(' '),
		'If it fails in the project, the cause is a cache, something outside the files, or chance. A pipe may also hide its exit status.',
	);

export const changedProject = (run: number, paths: readonly string[]): UserError =>
	undecided(
		`The search has stopped, because the live project changed during run ${run}: ${someOf(paths, SHOWN_PATHS)}. Either the command wrote there, or someone else did at the same time.`,
		'Look at those files; "sidelight log" lists the changes that can be undone. If it was not the command, bisect again while nothing else writes.',
	);

export const copyInProject = (): UserError =>
	undecided(`The folder for the copy, ${tmpdir()}, is inside the project.`, 'Set TMPDIR to one outside it.');

export const changingResults = (trial: Trial): UserError =>
	undecided(
		`The command gives changing results: it has both passed and failed ${trialWords(trial)}.`,
		'Narrow it to tests that are steady, or have it repeat them.',
	);

export const amongUndecided = (ids: number[], areLost: boolean): UserError =>
	undecided(
		`The cause is among ${idsLabel(ids)}, but ${areLost ? 'the versions between them are no longer kept' : 'the command skips the moments between them'}.`,
		`"sidelight diff ${(ids[0] ?? 1) - 1}..${ids.at(-1)}" shows them.`,
	);

export const amongDropped = (passing: number, failing: number): UserError =>
	undecided(
		`It passes ${momentWords(passing)} and fails ${momentWords(failing)}, but edits between the two are no longer kept.`,
		`"sidelight diff ${passing}..${failing}" shows what changed.`,
	);

export const diskFull = (): UserError =>
	undecided(
		`The disk is full, so the copy in ${tmpdir()} cannot be used.`,
		'Free some space, or set TMPDIR to a folder on another disk.',
	);

/** Any other error is given back as it is. */
export function inWords(error: unknown): unknown {
	if (!isSystemError(error)) return error;
	if (codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT') return diskFull();
	return undecided(
		`Cannot make a copy in ${tmpdir()}: ${messageOf(error)}`,
		'Set TMPDIR to a folder that you can write to.',
	);
}
