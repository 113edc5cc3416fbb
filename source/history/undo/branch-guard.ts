/** Holds back an undo that would carry files from one branch to another, or change them under a merge or rebase. */

import type {BranchOrigin, UndoOptions} from '../../model/undo.js';
import {checkoutLabel} from '../../model/words/edits.js';
import {type Checkouts, isSameBranch, unfinishedIn} from '../../project/checkouts.js';
import {insideProject} from '../../system/real-path.js';
import {someOf} from '../../system/words.js';
import {acrossBranches} from './refusals.js';

export function branchRefusal(
	checkouts: Checkouts,
	paths: string[],
	origins: BranchOrigin[],
	options: UndoOptions,
) {
	if (options.acrossBranches) return undefined;
	const doubts: string[] = [];
	for (const top of new Set(paths.map(path => checkouts.topOf(path)))) {
		const now = top === undefined ? undefined : checkouts.at(top);
		if (top === undefined || !now) continue;
		const below = insideProject(checkouts.root, top);
		const where = below ? ` in ${below}` : '';
		const others = origins
			.filter(([path, checkout]) => checkouts.topOf(path) === top && !isSameBranch(checkout, now))
			.map(([, checkout]) => checkoutLabel(checkout));
		if (others.length > 0)
			doubts.push(`This would carry files from ${someOf([...new Set(others)])} to ${checkoutLabel(now)}${where}.`);
		const unfinished = unfinishedIn(top);
		if (unfinished) doubts.push(`A ${unfinished} is under way on ${checkoutLabel(now)}${where}.`);
	}
	return doubts.length > 0 ? acrossBranches(paths, doubts.slice(0, 5).join(' ')) : undefined;
}
