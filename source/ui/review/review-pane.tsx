import {memo, type ReactElement, useCallback} from 'react';
import {countProblems} from '../../model/counts.js';
import {KIND_WORDS, pathLabel} from '../../model/words/edits.js';
import {count, someOf} from '../../system/words.js';
import {ListPane, viewsHeading} from '../components/list-pane.js';
import {useViewKeys} from '../hooks/use-view-keys.js';
import {useModel} from '../state/tree-state.js';
import {colored, dim, joinLines, type Line, plain} from '../text/line.js';
import {severitySpan} from '../text/severity.js';
import {countsLine, withPath} from '../undo/draw-row.js';
import {UNDO_VIEWS, type UndoView, useUndo} from '../undo/undo-state.js';
import {type FileRow, useReview} from './review-state.js';
import {UNREVIEWED} from './scope.js';

function whyEmpty({list, error, query, scope}: ReturnType<typeof useReview>): string {
	if (error) return `${error.cause} ${error.nextStep}`;
	if (!list) return '…';
	if (query) return 'No changed path matches. Esc clears the filter.';
	if (list.lost.length > 0)
		return `What is needed of ${someOf(list.lost.map(({path}) => path))} is no longer kept.`;
	if (list.selection.kind !== 'unreviewed')
		return `No changes are left of ${scope.label}. a shows what is not yet reviewed.`;
	return scope === UNREVIEWED
		? "Nothing of the agents' is left to review. a adds everyone else's changes."
		: 'Nothing is left to review.';
}

export const ReviewPane = memo(function ReviewPane(): ReactElement {
	const review = useReview();
	const {cursor, scope, list, fileAt, setUncounted} = review;
	const {view, setView} = useUndo();
	const problemFiles = useModel(model => model.problemFiles);
	const waiting = useModel(model => model.comments.length);
	useViewKeys<UndoView>('undo', UNDO_VIEWS, {view, setView, cursor});

	const onShow = useCallback(
		(rows: readonly FileRow[]) => {
			const paths = rows.filter(({file}) => file.lines === undefined).map(row => row.key);
			setUncounted(known => (known.join() === paths.join() ? known : paths));
		},
		[setUncounted],
	);

	function drawRow({file}: FileRow, width: number): Line {
		const loaded = fileAt(file.pathNow);
		const lines = file.lines ?? loaded?.lines ?? null;
		const {errors, warnings} = countProblems(problemFiles.filter(({path}) => path === file.pathNow));
		const problems = [
			errors > 0 ? [severitySpan(1, ` ${errors}`)] : [],
			warnings > 0 ? [severitySpan(2, ` ${warnings}`)] : [],
		];
		const isModeOnly = file.change === 'modify' && lines?.added === 0 && lines.removed === 0;
		const comesOrGoes = file.change === 'create' || file.change === 'delete';
		const word = comesOrGoes ? KIND_WORDS[file.change] : isModeOnly && 'mode or link';
		const change = word ? [colored('cyan', word)] : [];
		const lead = loaded?.isKept ? colored('green', '✓ ') : plain('  ');
		return withPath(
			[lead],
			pathLabel(file),
			[change, countsLine([{lines}]), joinLines(problems, plain(' '))],
			width,
		);
	}

	const position = [
		cursor.rows.length > 0 && `${cursor.index + 1}/${cursor.rows.length}`,
		!!list?.lost.length && `${count(list.lost.length, 'more file')} no longer kept`,
		waiting > 0 && `${count(waiting, 'comment')} to deliver`,
	];
	return (
		<ListPane
			title="Undo"
			heading={
				scope === UNREVIEWED
					? viewsHeading(UNDO_VIEWS, 'review')
					: [...viewsHeading(['review'], 'review'), dim(` ${scope.label}`)]
			}
			position={position.filter(Boolean).join(' · ')}
			cursor={cursor}
			drawRow={drawRow}
			whyEmpty={whyEmpty(review)}
			onShow={onShow}
		/>
	);
});
