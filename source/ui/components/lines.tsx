/**
 * Draws rows of styled text. All text from outside comes to the screen through here.
 *
 * With a `<Text>` for each row, Ink would take the text apart cell by cell on every frame, which costs more than all
 * the rest of a key press, and would keep each text that it has measured for good. So Ink gets one private-use
 * character for each row, and `fillInLines` puts the rows into its finished frame.
 */
import {Box, Transform} from 'ink';
import {type ReactElement, useMemo} from 'react';
import {memoized} from '../../system/collections.js';
import {fit} from '../text/fit.js';
import type {Line} from '../text/line.js';
import {paint} from '../text/paint.js';

const FIRST_PLACEHOLDER = 0xe000;

/** The rows of the frame that Ink is making, by placeholder. */
const placed: {text: string; width: number}[] = [];

export function StyledLines({lines, width}: {lines: readonly Line[]; width: number}): ReactElement {
	const painted = useMemo(() => memoized((line: Line) => paint(fit(line, width)), new WeakMap()), [width]);
	const rows = lines.map(painted);
	function place(_blank: string, row: number): string {
		placed.push({text: rows[row] ?? '', width});
		return String.fromCharCode(FIRST_PLACEHOLDER + placed.length - 1);
	}
	return (
		<Box width={width} height={rows.length} flexShrink={0}>
			<Transform transform={place}>{rows.map(() => ' ').join('\n')}</Transform>
		</Box>
	);
}

export function fillInLines(frame: string): string {
	const rows = placed.splice(0);
	return frame.replace(/[\ue000-\uf8ff] */g, found => {
		const row = rows[found.charCodeAt(0) - FIRST_PLACEHOLDER];
		return row ? row.text + found.slice(row.width) : '';
	});
}
