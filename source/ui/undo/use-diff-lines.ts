import {useEffect, useMemo, useState} from 'react';
import type {FileDiff} from '../../model/diffs.js';
import type {Edit} from '../../model/edits.js';
import {messageFor} from '../../system/bug-log.js';
import {useRepository, useTree} from '../state/tree-state.js';
import {fileDiffLines} from '../text/diff-lines.js';
import {dim, type Line} from '../text/line.js';
import {wrapText} from '../text/wrap.js';

/** Once this many lines are drawn, further edits are left out. */
const ENOUGH_LINES = 300;
const NOT_WATCHED = 'The diff shows once this tree is watched again.';

/** A diff, or why there is none. */
type Fetched = FileDiff | string;

function linesOf(diff: Fetched | undefined, width: number): Line[] {
	if (diff === undefined) return [[dim('…')]];
	return typeof diff === 'string' ? wrapText(diff, width, {dim: true}) : fileDiffLines(diff, width);
}

/** Fetches and draws the diffs of these edits. `edits` must stay the same array until they change. */
export function useDiffLines(edits: readonly Edit[], width: number): {edit: Edit; lines: Line[]}[] {
	const {actions, root} = useTree();
	const isWatched = useRepository(({trees}) => trees.some(tree => tree.root === root && tree.isWatched));
	const [diffs, setDiffs] = useState<ReadonlyMap<number, Fetched>>(new Map());
	useEffect(() => {
		if (!isWatched) return;
		let isWanted = edits.length > 0;
		async function fetchDiff({id}: Edit): Promise<[number, Fetched]> {
			const diff = await actions.diff(id).catch(error => messageFor(error, 'reading a diff').cause);
			return [id, diff ?? 'This edit is no longer stored.'];
		}
		void Promise.all(edits.map(fetchDiff)).then(fetched => {
			if (isWanted) setDiffs(new Map(fetched));
		});
		return () => {
			isWanted = false;
		};
	}, [edits, actions, isWatched]);

	return useMemo(() => {
		const drawn = [];
		let total = 0;
		for (const edit of edits) {
			const lines = linesOf(diffs.get(edit.id) ?? (isWatched ? undefined : NOT_WATCHED), width);
			drawn.push({edit, lines});
			total += lines.length;
			if (total > ENOUGH_LINES) break;
		}
		return drawn;
	}, [edits, diffs, width, isWatched]);
}
