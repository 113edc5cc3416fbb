/** Pairs the suppressions of a file's two versions, and so tells the new ones from those that moved. */

import type {SuppressionReader} from '../../../languages/syntax/suppressions/reader.js';
import {readSuppressions, type Suppression} from '../../../languages/syntax/suppressions/suppressions.js';
import {groupBy} from '../../../system/collections.js';
import type {LineChange} from '../../../system/line-changes.js';
import type {LinedText} from '../../../system/lined-text.js';
import type {ChangedText} from '../changed-text.js';
import type {Alignment} from './alignment.js';

export interface SuppressionChanges {
	earlier: readonly Suppression[];
	/** What became of each earlier one that is still there. */
	successors: ReadonlyMap<Suppression, Suppression>;
	/** One that was widened has only its further rules. */
	added: Suppression[];
}

/** How far back the start of a directive of several lines is looked for, and how much of a line tells it apart. */
const NEARBY = 2000;

/** A look at the changed lines that may err only towards yes. */
export function mayAddSuppression(
	{hint, unfinished, removalHint}: SuppressionReader,
	before: LinedText,
	after: LinedText,
	changes: readonly LineChange[],
): boolean {
	return changes.some(({oldStart, oldEnd, newStart, newEnd}) => {
		const start = after.startOf(newStart);
		// With the line above, since a directive there may have come to stand over other code.
		const written = after.lines.slice(Math.max(0, newStart - 1), newEnd);
		return (
			written.some(line => hint.test(line)) ||
			unfinished?.test(after.text.slice(Math.max(0, start - NEARBY), start)) ||
			before.lines.slice(oldStart, oldEnd).some(line => removalHint?.test(line))
		);
	});
}

const isOpenEnded = ({covers}: Suppression) => covers.end === Number.POSITIVE_INFINITY;

/** The first line that it covers, less what a formatter changes. */
function coveredCode(suppression: Suppression, lined: LinedText): string {
	if (isOpenEnded(suppression)) return '';
	const line = lined.lines[lined.lineAt(suppression.covers.start)] ?? '';
	return line.slice(0, NEARBY).replace(/[\s"',;()]/g, '');
}

type Likeness = [ofEarlier: (each: Suppression) => unknown, ofLater: (each: Suppression) => unknown];

/** The surest first. */
function likenesses(alignment: Alignment): Likeness[] {
	const {before, after} = alignment;
	const coveredLine = ({covers}: Suppression) => after.lineAt(covers.start);
	function movedLine({covers}: Suppression): number | undefined {
		const start = alignment.firstKept(covers);
		return start === undefined ? undefined : after.lineAt(start);
	}
	return [
		[old => `${alignment.firstKept(old.span)} ${movedLine(old)}`, now => `${now.span.start} ${coveredLine(now)}`],
		[old => `${old.rules} ${coveredCode(old, before)}`, now => `${now.rules} ${coveredCode(now, after)}`],
		[movedLine, coveredLine],
		[old => coveredCode(old, before), now => coveredCode(now, after)],
		// A comment that stays while the code below it goes elsewhere has come to stand over other code.
		[
			old =>
				old.names || old.statement || movedLine(old) === undefined ? alignment.firstKept(old.span) : undefined,
			now => now.span.start,
		],
	];
}

function successorsOf(earlier: readonly Suppression[], later: readonly Suppression[], alignment: Alignment) {
	const successors = new Map<Suppression, Suppression>();
	for (const [ofEarlier, ofLater] of likenesses(alignment)) {
		const taken = new Set(successors.values());
		const free = later.filter(each => !taken.has(each)).reverse();
		const alike = groupBy(free, each => `${each.label} ${ofLater(each)}`);
		for (const old of earlier.filter(each => !successors.has(each))) {
			const successor = alike.get(`${old.label} ${ofEarlier(old)}`)?.pop();
			if (successor) successors.set(old, successor);
		}
	}
	return successors;
}

/** What a suppression adds to the one that it was. */
function widening(old: Suppression, now: Suppression): Suppression[] {
	if (isOpenEnded(now) && !isOpenEnded(old)) return [now];
	if (old.rules.length === 0) return [];
	const rules = now.rules.filter(rule => !old.rules.includes(rule));
	return rules.length > 0 || now.rules.length === 0 ? [{...now, rules}] : [];
}

export async function compareSuppressions(change: ChangedText, alignment: Alignment): Promise<SuppressionChanges> {
	const {path, fromPath = path, before, after} = change;
	const earlier = before === undefined ? [] : await readSuppressions(fromPath, before);
	const later = after === undefined ? [] : await readSuppressions(path, after);
	const successors = successorsOf(earlier, later, alignment);
	const origins = new Map(Array.from(successors, ([old, now]) => [now, old]));
	const added = later.flatMap(now => {
		const old = origins.get(now);
		if (old) return widening(old, now);
		return now.isAbsence && !before?.includes('@ts-check') ? [] : [now];
	});
	return {earlier, successors, added};
}
