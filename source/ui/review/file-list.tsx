/** The review's files, beside the stream where there is room. It follows the stream, and takes no keys. */
import {type ReactElement, useCallback} from 'react';
import {countProblems} from '../../model/counts.js';
import {pathLabel} from '../../model/words/edits.js';
import {ListPane} from '../components/list-pane.js';
import {useModel} from '../state/tree-state.js';
import {colored, joinLines, type Line, plain} from '../text/line.js';
import {severitySpan} from '../text/severity.js';
import {withPath} from '../undo/draw-row.js';
import {changeFacts} from './headings.js';
import {useReview} from './review-state.js';
import type {FileRow} from './use-file-rows.js';

export function FileList(): ReactElement {
	const {cursor, fileAt} = useReview();
	const problemFiles = useModel(model => model.problemFiles);
	const concerns = useModel(model => model.concerns);

	const drawRow = useCallback(
		({file}: FileRow, width: number): Line => {
			const loaded = fileAt(file.pathNow);
			const {errors, warnings} = countProblems(problemFiles.filter(({path}) => path === file.pathNow));
			const signs = [
				concerns.some(({path}) => path === file.pathNow) ? [colored('yellow', '!')] : [],
				errors > 0 ? [severitySpan(1, ` ${errors}`)] : [],
				warnings > 0 ? [severitySpan(2, ` ${warnings}`)] : [],
			];
			const lead = loaded?.isKept ? colored('green', '✓ ') : plain(' ');
			return withPath(
				[lead],
				pathLabel(file),
				[...changeFacts(loaded ?? file), joinLines(signs, plain(' '))],
				width,
			);
		},
		[fileAt, problemFiles, concerns],
	);

	return <ListPane title="Files" cursor={cursor} drawRow={drawRow} whyEmpty="" />;
}
