import {Box, Transform} from 'ink';
import type {ReactElement} from 'react';

/**
 * Finished rows of text. They go in through a transform, over blanks, because Ink keeps every text that it has
 * measured for good, which would add up over a day.
 */
export function Rows({rows, width}: {rows: readonly string[]; width: number}): ReactElement {
	return (
		<Box width={width} height={rows.length} flexShrink={0}>
			<Transform transform={(_, index) => rows[index] ?? ''}>{rows.map(() => ' ').join('\n')}</Transform>
		</Box>
	);
}
