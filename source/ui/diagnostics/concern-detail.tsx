import type {ReactElement} from 'react';
import type {Concern} from '../../model/concerns.js';
import {concernPlace} from '../../model/words/concerns.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {colored, dim, paragraphs} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {useCauseLines} from './problem-detail.js';

export function ConcernDetail({concern}: {concern: Concern}): ReactElement {
	const {width} = usePaneRoom();
	const {id, kind, message, editId} = concern;
	const cause = useCauseLines({editId, suspects: [], isNew: true}, width);
	const [undoWords, keepWords] = kind === 'work-lost' ? ['bring it back', 'let it go'] : ['undo it', 'keep it'];
	const keys = [colored('cyan', 'z'), dim(` ${undoWords}   `), colored('cyan', 'space'), dim(` ${keepWords}`)];
	const fact = wrapText(message, width, {}, {first: [colored('yellow', '! ')], rest: [dim('  ')]});
	return (
		<DetailPane id={id} title={concernPlace(concern)} lines={paragraphs([...fact, ...wrap(keys, width)], cause)} />
	);
}
