/** What the keys do in the review. Those that lead to another pane are in `cross-pane-keys.ts`. */
import {join} from 'node:path';
import type {LineRange} from '../../model/comments.js';
import {unifiedDiff} from '../../model/words/unified-diff.js';
import {useCommenting} from '../comments/use-commenting.js';
import {useCopy, useEditor} from '../hooks/use-copy-and-edit.js';
import {useListKeys} from '../hooks/use-keys.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {editsOf, linesNow, numberNow} from './headings.js';
import {useReview} from './review-state.js';
import {ALL_UNREVIEWED, UNREVIEWED, workScope} from './scope.js';
import {HEADING} from './stream.js';
import {useDecisionKeys} from './use-decision-keys.js';

const MORE_CONTEXT = [0, 10, Number.POSITIVE_INFINITY];

/** The selected lines, or the cursor's, or those that the hunk changes, in the file as it is now. */
function rangeNow({file, hunk, lines}: ReturnType<typeof useReview>): LineRange | undefined {
	if (!file || !hunk || file.newLines.length === 0) return undefined;
	const later = lines.filter(({sign}) => sign === '+' || sign === ' ');
	const numbers = (later.length > 0 ? later : lines).map(({newNumber}) => numberNow(file, newNumber));
	return numbers.length > 0 ? [numbers[0] as number, numbers.at(-1) as number] : linesNow(file, hunk);
}

export function ReviewKeys(): null {
	const review = useReview();
	const {file, hunk, part, place, anchor, look, changeLook, scope} = review;
	const {say, openOverlay} = useScreen();
	const {actions, root} = useTree();
	const log = useModel(model => model.edits);
	const commenting = useCommenting();
	const copy = useCopy();
	const openEditor = useEditor();
	const edits = part ? editsOf(log, part) : [];
	const agentEdit = edits.findLast(({author}) => author.kind === 'agent');

	function back(): unknown {
		if (anchor !== undefined) return review.goTo(place);
		if (review.query !== '') return review.setQuery('');
		review.close();
		return commenting.sendDrafts();
	}

	function select(): unknown {
		if (anchor !== undefined) return review.goTo(place);
		if (!hunk || file?.change === 'delete' || file?.isProjected) return say('This is kept or dropped only whole.');
		const firstChanged = review.diffRows.findIndex(row => row.some(line => line && line.sign !== ' '));
		const row = place.row === HEADING ? firstChanged : place.row;
		if (row < 0) return undefined;
		review.goTo({...place, row}, row);
		return say('Move to take in more lines. Space keeps them, z drops them, and c comments on them.');
	}

	function comment(): void {
		if (!file) return;
		const sessionId = agentEdit?.author.kind === 'agent' ? agentEdit.author.sessionId : undefined;
		const isOnHunk = place.row === HEADING;
		commenting.write({sessionId, path: file.pathNow, lines: rangeNow(review)}, () =>
			isOnHunk ? review.stepHunk(1) : review.goTo(place),
		);
	}

	/** A line that is not in the file any more is explained by its hunk's latest edit. */
	function why(): void {
		const ownLines =
			place.row === HEADING ? review.diffRows.flat().filter(each => each?.sign === '+') : review.lines;
		const line = ownLines.find(each => each?.sign === '+' || each?.sign === ' ');
		const number = file && line && (file.numbersNow?.[line.newNumber - 1] ?? line.newNumber);
		const editId = edits.at(-1)?.id;
		if (number) openOverlay({kind: 'why', request: {path: file.pathNow, line: number}});
		else if (editId !== undefined) openOverlay({kind: 'why', request: {editId}});
		else if (file) say('The edits behind this are no longer kept.');
	}

	function unfold(): void {
		if (file?.isGenerated) review.toggleFold();
		else changeLook({moreContext: MORE_CONTEXT[MORE_CONTEXT.indexOf(look.moreContext) + 1] ?? 0});
	}

	useListKeys('review', {
		...useDecisionKeys(),
		...{back, select, comment, why, unfold},
		next: () => review.stepHunk(1),
		previous: () => review.stepHunk(-1),
		'next-sibling': () => review.stepFile(1),
		'previous-sibling': () => review.stepFile(-1),
		'side-by-side': () => changeLook({isSideBySide: !look.isSideBySide}),
		'ignore-space': () => changeLook({ignoresSpace: !look.ignoresSpace}),
		'show-all': () => review.open(scope === UNREVIEWED ? ALL_UNREVIEWED : UNREVIEWED, file?.pathNow),
		async 'review-turn'() {
			const turn = agentEdit && (await actions.turnOf(agentEdit.id));
			if (turn) review.open(workScope(turn), file?.pathNow);
			else say('No turn is known to have made this.');
		},
		edit: () => file && openEditor(join(root, file.pathNow), rangeNow(review)?.[0]),
		copy: () => file && copy(unifiedDiff(file), `the diff of ${file.path}`),
	});
	return null;
}
