/**
 * The selected file's diff. A frame costs the same however long the file is.
 * Invariant: the hunk that the keys act on is always in view, and marked.
 */
import {memo, type ReactElement, useEffect, useState} from 'react';
import type {ReviewFile} from '../../model/review.js';
import {pathLabel} from '../../model/words/edits.js';
import {clamp} from '../../system/clamp.js';
import {DetailPane} from '../components/detail-pane.js';
import {Pane} from '../components/pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScrollKeys} from '../components/use-scroll.js';
import {movementKeys, useKeys, useListKeys} from '../hooks/use-keys.js';
import {useScreen} from '../state/screen-state.js';
import {clipPath, spread} from '../text/fit.js';
import {colored, type Line, plain} from '../text/line.js';
import {useReview} from './review-state.js';
import {type Block, fitsSideBySide, useHunkBlocks} from './use-hunk-blocks.js';

const CURRENT = colored('cyan', '▌');

/** The block's heading, then its rows from `first` on, as far as they fit. `end` is the first row that is not whole. */
function fill(block: Block, first: number, room: number): {lines: Line[]; end: number} {
	const lines = [block.heading];
	let end = first;
	for (; end < block.length && lines.length < room; end++) {
		lines.push(...block.linesOf(end));
		if (lines.length > room) break;
	}
	return {lines: lines.slice(0, room), end};
}

/** The first row with which the block's end is still in view. */
function lastFirstRow(block: Block, height: number): number {
	let first = block.length;
	// The heading takes one row.
	let used = 1;
	while (first > 0) {
		used += block.linesOf(first - 1).length;
		if (used > height) break;
		first--;
	}
	return clamp(first, 0, Math.max(0, block.length - 1));
}

/** The current block, and round it as many others as there is room for: whole ones above, if the file ends in view. */
function windowOn(
	blockAt: (index: number) => Block,
	amount: number,
	current: number,
	first: number,
	{width, height}: {width: number; height: number},
) {
	const own = fill(blockAt(current), first, height);
	const more = blockAt(current).length - own.end;
	const heading = spread(blockAt(current).heading, more > 0 ? [colored('cyan', `↓ ${more}`)] : [], width - 1);
	const lines: Line[] = own.lines.with(0, heading).map(line => [CURRENT, ...line]);
	const indented = (block: Line[]) => block.map(line => [plain(' '), ...line]);
	for (let next = current + 1; next < amount && lines.length < height - 1; next++)
		lines.push([], ...indented(fill(blockAt(next), 0, height - lines.length - 1).lines));
	for (let previous = current - 1; previous >= 0 && first === 0; previous--) {
		const room = height - lines.length - 1;
		const above = room > 1 ? fill(blockAt(previous), 0, room) : undefined;
		if (!above || above.end < blockAt(previous).length) break;
		lines.unshift(...indented(above.lines), []);
	}
	return {lines, end: own.end};
}

function FileHunks({file}: {file: ReviewFile}): ReactElement {
	const {hunks, index, look, setLook, selectHunk, cursor} = useReview();
	const {width, height, isFocused} = usePaneRoom();
	const blockAt = useHunkBlocks(file, hunks.length > 0, look, width - 1);
	const block = blockAt(index);
	const id = `${file.pathNow} ${hunks[index]?.key}`;
	const [scrolled, setScrolled] = useState({id, first: 0});
	if (scrolled.id !== id) setScrolled({id, first: 0});
	const first =
		scrolled.id === id && scrolled.first > 0 ? Math.min(scrolled.first, lastFirstRow(block, height)) : 0;
	const {lines, end} = windowOn(blockAt, hunks.length, index, first, {width, height});

	function jumpToEnd(isTop: boolean): void {
		const endHunk = isTop ? 0 : Math.max(0, hunks.length - 1);
		if (index !== endHunk) selectHunk(endHunk);
		else setScrolled({id, first: isTop ? 0 : block.length});
	}

	/** Past either end of a hunk, the next one is selected. */
	function scroll(rows: number): unknown {
		if (!Number.isFinite(rows)) return jumpToEnd(rows < 0);
		const distance = clamp(rows, -height, Math.max(1, end - first));
		const target = clamp(first + distance, 0, lastFirstRow(block, height));
		return target === first ? selectHunk(index + Math.sign(rows)) : setScrolled({id, first: target});
	}
	useKeys(movementKeys(height - 1, scroll), isFocused);
	useScrollKeys(scroll);
	useListKeys('undo', {
		'side-by-side': () => setLook({...look, isSideBySide: !(look.isSideBySide ?? fitsSideBySide(width - 1))}),
	});

	const position = [look.ignoresSpace && 'no white space', `file ${cursor.index + 1}/${cursor.rows.length}`];
	return (
		<Pane
			title={clipPath(pathLabel(file), width - 6)}
			lines={lines}
			position={position.filter(Boolean).join(' · ')}
		/>
	);
}

export const ReviewDetail = memo(function ReviewDetail(): ReactElement {
	const {file, cursor, error, list, isDiffShown} = useReview();
	const {isShown} = usePaneRoom();
	const {isDetailFocused, focus} = useScreen();
	const isDone = list !== undefined && !cursor.selected;
	useEffect(() => {
		isDiffShown.current = isShown;
		return () => {
			isDiffShown.current = false;
		};
	}, [isShown, isDiffShown]);
	// The list says that nothing is left, and in a small window it is behind this pane.
	useEffect(() => {
		if (isDone && isDetailFocused) focus('undo');
	}, [isDone, isDetailFocused, focus]);

	if (file) return <FileHunks file={file} />;
	const note = cursor.selected ? (error?.cause ?? '…') : "The selected file's changes show here, hunk by hunk.";
	return <DetailPane id="" title="Review" lines={note} />;
});
