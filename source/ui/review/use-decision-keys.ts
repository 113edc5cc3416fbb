/** The keys that keep and drop: lines, a hunk, a file, a step or the formatting. */
import {useRef} from 'react';
import {isUndoTarget} from '../../model/edits.js';
import type {Part, Reviewable} from '../../model/review.js';
import {editsInScope} from '../../model/scope.js';
import {count} from '../../system/words.js';
import type {KeyHandlers} from '../hooks/use-keys.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {type Choice, choicesForScopes, taking} from '../undo/choices.js';
import {editsOf} from './headings.js';
import {useReview} from './review-state.js';
import {UNREVIEWED} from './scope.js';
import {HEADING} from './stream.js';
import {useFormatting} from './use-formatting.js';

const NO_LINES = 'None of the selected lines is changed.';

export function useDecisionKeys(): KeyHandlers {
	const review = useReview();
	const {list, file, part, hunk, hunks, place, scope, anchor} = review;
	const {say, openOverlay} = useScreen();
	const {actions} = useTree();
	const log = useModel(model => model.edits);
	const formatting = useFormatting();
	const keptParts = useRef<(Part | undefined)[]>([]);
	const changed = review.lines.filter(({sign}) => sign === '+' || sign === '-');
	const lines = anchor === undefined ? undefined : changed.flatMap(({index}) => index ?? []);

	async function keep(kept: Reviewable | undefined, keptLines?: number[]): Promise<void> {
		if (list?.files.length === 0 && list.selection.kind === 'unreviewed')
			return actions.keepLost(list.lost.map(({path}) => path));
		if (!list || !file || !kept) return;
		if (keptLines?.length === 0) return say(NO_LINES);
		const chosen = {path: file.pathNow, key: kept.key, lines: keptLines};
		await actions.keep(list.selection, [chosen]);
		keptParts.current.push(chosen);
		if (keptLines) {
			review.goTo({...place, row: HEADING});
			return say(`Kept ${count(keptLines.length, 'line')}.`);
		}
		const hasNext = kept === file ? review.stepFile(1) : review.stepHunk(1);
		if (!hasNext && list.selection.kind !== 'unreviewed') say(`Kept. That was the last of ${scope.label}.`);
	}

	/** Only there does what is left show against what has been kept. */
	async function keepEdits(editIds: number[], words: string): Promise<void> {
		await actions.keepEdits(editIds);
		keptParts.current.push(undefined);
		if (list?.selection.kind !== 'unreviewed') review.open(UNREVIEWED, file?.pathNow);
		say(`Kept ${words}. u brings it back.`);
	}

	function keepStep(): unknown {
		const author = part && editsOf(log, part).findLast(edit => edit.author.kind === 'agent')?.author;
		if (author?.kind !== 'agent') return say("No agent's step is known to have made this.");
		const edits = editsInScope(log, {kind: 'step', toolUseId: author.toolUseId}).filter(isUndoTarget);
		const files = count(new Set(edits.map(({path}) => path)).size, 'file');
		return keepEdits(
			edits.map(({id}) => id),
			`what ${edits[0]?.command ?? `that ${author.tool}`} did to ${files}`,
		);
	}

	function drop(): unknown {
		if (!list || !file) return undefined;
		if (lines?.length === 0) return say(NO_LINES);
		const {selection} = list;
		const choice = (label: string, {key, isShared}: Reviewable, only?: number[]): Choice => ({
			label: isShared ? `${label}, with others' changes in it` : label,
			request: {kind: 'parts', selection, parts: [{path: file.pathNow, key, lines: only}]},
		});
		const isOnlyPart = !hunk || (hunks.length === 1 && file.fromPath === undefined && file.notes.length === 0);
		const isPartOfHunk = hunk && lines && lines.length < hunk.lines.filter(line => /^[+-]/.test(line)).length;
		const inRange =
			selection.kind === 'range' ? log.filter(({id}) => id > selection.after && id <= selection.through) : [];
		const choices = [
			...(isPartOfHunk ? [choice(`The ${count(lines.length, 'selected line')}`, hunk, lines)] : []),
			...(isOnlyPart ? [] : [choice(`This hunk: ${place.hunk + 1} of ${hunks.length} in ${file.path}`, hunk)]),
			choice(isOnlyPart ? `This change to ${file.path}` : `This file: ${count(hunks.length, 'hunk')}`, file),
			...('work' in scope
				? choicesForScopes(log, [scope.work])
				: taking('This range', inRange.filter(isUndoTarget))),
		];
		return openOverlay({kind: 'undo', choices});
	}

	return {
		keep: () => keep(part, lines),
		'keep-file': () => keep(file),
		'keep-step': keepStep,
		'keep-formatting': () =>
			formatting ? keepEdits(formatting.editIds, formatting.words) : say('No edit here is known only to reformat.'),
		undo: drop,
		async unkeep() {
			const ids = new Set(await actions.unkeep());
			const path = log.find(({id}) => ids.has(id))?.path;
			if (path !== undefined) review.returnTo(keptParts.current.pop() ?? {path, key: ''});
			say(ids.size === 0 ? 'Nothing has been kept.' : 'What you kept last is up for review again.');
		},
	};
}
