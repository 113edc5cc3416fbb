import {useState} from 'react';
import {clamp} from '../../system/clamp.js';
import {useKeys} from '../hooks/use-keys.js';
import type {Line} from '../text/line.js';
import {usePaneRoom, useWheel} from './pane-box.js';

const STEP = 3;

/** Takes the wheel, `J` and `K`. */
export function useScrollKeys(by: (rows: number) => unknown): void {
	useKeys({'detail-down': () => by(STEP), 'detail-up': () => by(-STEP)}, usePaneRoom().isShown);
	useWheel(direction => by(direction * STEP));
}

/** A window of `height` rows on lines that are only read. The window starts over at `start` when `id` changes. */
export function useScroll<Row = Line>(id: string, lines: readonly Row[], height: number, start = 0) {
	const [scrolled, setScrolled] = useState({id, top: start});
	if (scrolled.id !== id) setScrolled({id, top: start});
	const lastTop = Math.max(0, lines.length - height);
	const top = Math.min(scrolled.top, lastTop);
	const by = (rows: number) => setScrolled({id, top: clamp(top + rows, 0, lastTop)});
	useScrollKeys(by);
	const position = lastTop > 0 ? `${top + 1}–${top + height}/${lines.length}` : undefined;
	return {lines: lines.slice(top, top + height), top, position, by};
}
