import {useState} from 'react';
import {clamp} from '../../base/clamp.js';
import {useKeys} from '../hooks/use-keys.js';
import type {Line} from '../text/line.js';
import {usePaneRoom, useWheel} from './pane-box.js';

const STEP = 3;

/** A window of `height` rows on lines that are only read. It takes the wheel, `J` and `K`, and starts over when `id` changes. */
export function useScroll(id: string, lines: readonly Line[], height: number) {
	const [scrolled, setScrolled] = useState({id, top: 0});
	if (scrolled.id !== id) setScrolled({id, top: 0});
	const lastTop = Math.max(0, lines.length - height);
	const top = Math.min(scrolled.top, lastTop);
	const by = (rows: number) => setScrolled({id, top: clamp(top + rows, 0, lastTop)});
	useKeys({'detail-down': () => by(STEP), 'detail-up': () => by(-STEP)}, usePaneRoom().isShown);
	useWheel(direction => by(direction * STEP));
	const position = lastTop > 0 ? `${top + 1}–${top + height}/${lines.length}` : undefined;
	return {lines: lines.slice(top, top + height), position, by};
}
