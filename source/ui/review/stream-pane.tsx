/**
 * All the review's files as one stream. A frame costs the same however long that is.
 * Invariant: the hunk that the keys act on is always in view, and marked.
 */
import {type ReactElement, useEffect, useRef} from 'react';
import {pathLabel} from '../../model/words/edits.js';
import {Pane} from '../components/pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScrollKeys} from '../components/use-scroll.js';
import {movementKeys, useKeys} from '../hooks/use-keys.js';
import {clipPath} from '../text/fit.js';
import {colored, dim, type Line, paragraphs, plain, type Span} from '../text/line.js';
import {noteLines} from '../text/wrap.js';
import {useReview} from './review-state.js';
import {UNREVIEWED} from './scope.js';
import {HEADING, type StreamRow, windowOn} from './stream.js';
import {useFormatting} from './use-formatting.js';
import {useSaid} from './use-said.js';
import {useLeadLines, useRemarks, useStreamLines} from './use-stream-lines.js';

const MARKS = {none: plain(' '), hunk: colored('cyan', '▌'), selected: colored('yellow', '■')};

function whyEmpty({list, error, query, scope}: ReturnType<typeof useReview>): string {
	if (error) return `${error.cause} ${error.nextStep}`;
	if (!list) return '…';
	if (query) return 'No changed path matches. Esc clears the filter.';
	if (list.selection.kind !== 'unreviewed')
		return `No changes are left of ${scope.label}. a shows what is not yet reviewed.`;
	if (list.lost.length > 0) return 'Space takes that off the review.';
	return scope === UNREVIEWED
		? "Nothing of the agents' is left to review. C commits what you kept, and a adds everyone else's changes."
		: 'Nothing is left to review. C commits what you kept.';
}

function Empty(): ReactElement {
	const review = useReview();
	const {width} = usePaneRoom();
	const lead = useLeadLines(width, useRemarks().findings);
	const lines = paragraphs(review.list ? lead : [], noteLines(whyEmpty(review), width));
	return <Pane title="Review" heading={[dim(review.scope.label)]} lines={lines} />;
}

function Hunks(): ReactElement {
	const {stream, place: cursor, cursor: files, anchor, hunks, diffRows, look, scope, ...review} = useReview();
	const {width, height: fullHeight, isFocused} = usePaneRoom();
	const formatting = useFormatting();
	const offer: Line[] = formatting ? [[colored('cyan', '='), colored('yellow', ` keeps ${formatting.words}`)]] : [];
	const height = fullHeight - offer.length;
	const linesAt = useStreamLines(width - 1, useSaid());
	const topId = useRef<string>(undefined);

	function draw(place: StreamRow) {
		const path = files.rows[place.file]?.key;
		const id = `${path} ${review.hunksOf(review.fileAt(path))[place.hunk]?.key ?? place.hunk} ${place.row}`;
		return linesAt(place).map((line, at) => ({place, line, id: `${id} ${at}`}));
	}
	const {lines, cursorAt} = windowOn(stream, cursor, draw, {height, topId: topId.current});
	const first = lines[0]?.place ?? cursor;
	const last = lines.at(-1)?.place ?? cursor;
	const inView = files.rows.slice(first.file, last.file + 2).map(({key}) => key);
	useEffect(() => {
		topId.current = lines[0]?.id;
		review.setInView(known => (known.join() === inView.join() ? known : inView));
	});
	useKeys(movementKeys(height - 1, review.move), isFocused);
	useScrollKeys(review.move);

	const isCurrent = ({file, hunk}: StreamRow) => file === cursor.file && hunk === cursor.hunk;
	function markOf(place: StreamRow): Span {
		if (!isCurrent(place)) return MARKS.none;
		const isSelected = anchor !== undefined && (place.row - anchor) * (place.row - cursor.row) <= 0;
		return isSelected ? MARKS.selected : MARKS.hunk;
	}

	const unseen = isCurrent(last) ? diffRows.length - 1 - last.row : 0;
	const position = [
		unseen > 0 && `↓ ${unseen} more in this hunk`,
		look.ignoresSpace && 'no white space',
		hunks.length > 1 && `hunk ${cursor.hunk + 1}/${hunks.length}`,
		`file ${cursor.file + 1}/${stream.files}`,
	];
	const topFile = first.hunk === HEADING ? undefined : files.rows[first.file]?.file;
	return (
		<Pane
			title="Review"
			heading={[topFile ? plain(clipPath(pathLabel(topFile), width - 12)) : dim(scope.label)]}
			lines={[...offer, ...lines.map(({place, line}) => [markOf(place), ...line])]}
			selected={offer.length + cursorAt}
			position={position.filter(Boolean).join(' · ')}
		/>
	);
}

export const StreamPane = (): ReactElement => (useReview().cursor.selected ? <Hunks /> : <Empty />);
