import {useState} from 'react';
import {clamp} from '../../base/clamp.js';
import type {Line} from '../text/line.js';
import {useKeys} from './use-keys.js';

const STEP = 3;

interface Scroll {
	lines: readonly Line[];
	/** For the border, if there is more than shows. */
	position: string | undefined;
	by(rows: number): void;
	/** As for one turn of the wheel. */
	step(direction: number): void;
}

/** A window of `height` rows on lines that are only read. It starts over when `id` changes, and takes `J` and `K`. */
export function useScroll(id: string, lines: readonly Line[], height: number, isActive: boolean): Scroll {
	const [scrolled, setScrolled] = useState({id, top: 0});
	if (scrolled.id !== id) setScrolled({id, top: 0});
	const lastTop = Math.max(0, lines.length - height);
	const top = Math.min(scrolled.top, lastTop);
	const by = (rows: number) => setScrolled({id, top: clamp(top + rows, 0, lastTop)});
	const step = (direction: number) => by(direction * STEP);
	useKeys({'detail-down': () => step(1), 'detail-up': () => step(-1)}, isActive);
	const position = lastTop > 0 ? `${top + 1}–${top + height}/${lines.length}` : undefined;
	return {lines: lines.slice(top, top + height), position, by, step};
}
