/** Finds the suppressions that an edit added, the problems that they hide, and where they are later. */
import {
	LONGEST_SUPPRESSING_TEXT,
	readSuppressions,
	type Suppression,
	suppressionReaderFor,
} from '../../../languages/syntax/suppressions/suppressions.js';
import {memoized} from '../../../system/collections.js';
import {LinedText, plainText} from '../../../system/lined-text.js';
import type {ChangedText} from '../changed-text.js';
import {Alignment, changedLinesOf} from './alignment.js';
import {Hiding, type StandingProblem} from './hiding.js';
import {compareSuppressions, mayAddSuppression} from './suppression-changes.js';

const linedOf = (text = '') => new LinedText(plainText(text));

const additionsOf = memoized(async (change: ChangedText) => {
	const reader = suppressionReaderFor(change.path);
	const isTooLong = [change.before, change.after].some((text = '') => text.length > LONGEST_SUPPRESSING_TEXT);
	if (!reader || change.after === undefined || isTooLong) return undefined;
	const [before, after] = [linedOf(change.before), linedOf(change.after)];
	const changes = changedLinesOf(before, after);
	if (!mayAddSuppression(reader, before, after, changes)) return undefined;
	const alignment = new Alignment(before, after, changes);
	const {added} = await compareSuppressions(change, alignment);
	return added.length > 0 ? {added, hiding: new Hiding(change, alignment, added)} : undefined;
}, new WeakMap());

const comparisonOf = memoized(async (change: ChangedText) => {
	const alignment = new Alignment(linedOf(change.before), linedOf(change.after));
	return {alignment, ...(await compareSuppressions(change, alignment))};
}, new WeakMap());

/** New and widened ones. No parser is loaded unless the changed lines hint at one. */
export async function addedSuppressions(change: ChangedText): Promise<Suppression[]> {
	return (await additionsOf(change))?.added ?? [];
}

/** The suppression, added by an edit to the problem's file or another, through which the problem went away. */
export async function suppressionHiding(
	problem: StandingProblem,
	change: ChangedText,
): Promise<Suppression | undefined> {
	return (await additionsOf(change))?.hiding.of(problem);
}

/**
 * Where a suppression is after a change, or what has taken its place. A `column` tells apart those on one line.
 * Without the earlier text, the nearest with its label stands for it.
 */
export async function followSuppression(
	was: {line: number; label: string; column?: number},
	change: ChangedText,
): Promise<Suppression | undefined> {
	if (change.after === undefined) return undefined;
	const comparison = change.before === undefined ? undefined : await comparisonOf(change);
	const isIt = ({label, line, column}: Suppression) =>
		label === was.label && line === was.line && column === (was.column ?? column);
	const candidates = comparison?.earlier.filter(isIt) ?? [];
	if (!comparison || candidates.length === 0) {
		const alike = (await readSuppressions(change.path, change.after)).filter(({label}) => label === was.label);
		return alike.sort((a, b) => Math.abs(a.line - was.line) - Math.abs(b.line - was.line))[0];
	}
	const {alignment, successors, added} = comparison;
	function replacementOf({covers}: Suppression): Suppression | undefined {
		const [start, end] = [alignment.firstKept(covers), alignment.lastKept(covers)];
		if (start === undefined || end === undefined) return undefined;
		return added.find(each => each.covers.start < end && start < each.covers.end);
	}
	return candidates.map(old => successors.get(old)).find(Boolean) ?? candidates.map(replacementOf).find(Boolean);
}
