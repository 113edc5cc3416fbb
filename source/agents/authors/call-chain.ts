/**
 * Finds the calls that, one after another, made a change which was recorded as one.
 * Invariant: an answer explains the change to the byte, and the search for it is bounded.
 */

import type {FileEffect} from '../../model/agent-events.js';
import type {Version} from '../../model/diffs.js';
import {exactResultsOf, explains, seemsDoneIn, writesWhole} from './call-effect.js';

/** In characters of the versions that are tried. */
const MOST_WORK = 100_000_000;
const LEAST_WORK_A_TRY = 20_000;

interface CallOnFile {
	effect: FileEffect;
	startedAt: number;
}

/** The texts that the file held between the calls. Empty if one call explains it all, or no order of them does. */
export function textsBetween(calls: readonly CallOnFile[], versions: {before: Version; after: Version}): string[] {
	const {before, after} = versions;
	if (after.kind !== 'text' || (before.kind !== 'text' && before.kind !== 'absent')) return [];
	if (calls.length < 2 || calls.some(call => explains(call.effect, versions))) return [];
	const first = before.kind === 'text' ? before.text : '';
	const last = after.text;
	const seen = new Set([first]);
	let workLeft = MOST_WORK;

	function search(text: string, waiting: readonly CallOnFile[]): string[] | undefined {
		for (const call of waiting) {
			workLeft -= Math.max(text.length, LEAST_WORK_A_TRY);
			if (workLeft < 0) return undefined;
			for (const result of exactResultsOf(call.effect, text, last)) {
				if (result === last) return [];
				if (seen.has(result)) continue;
				seen.add(result);
				const others = waiting.filter(other => other !== call);
				const rest = search(result, others);
				if (rest) return [result, ...rest];
			}
		}
		return undefined;
	}

	const rank = (call: CallOnFile) => Number(!seemsDoneIn(call.effect, last));
	const edits = calls
		.filter(call => !writesWhole(call.effect))
		.sort((a, b) => rank(a) - rank(b) || a.startedAt - b.startedAt);
	// Writing the whole content can only come first.
	const writes = calls.filter(call => writesWhole(call.effect));
	const byEdits = search(first, edits);
	if (byEdits) return byEdits;
	for (const written of writes.flatMap(write => exactResultsOf(write.effect, first, last))) {
		const rest = search(written, edits);
		if (rest && written !== first) return [written, ...rest];
	}
	return [];
}
