import {Box, Transform} from 'ink';
import {type ReactElement, useContext} from 'react';
import {StandInContext} from './stand-ins.js';

/** Finished rows of text, each as wide as the box. */
export function Rows({rows, width}: {rows: readonly string[]; width: number}): ReactElement {
	const standIns = useContext(StandInContext);
	return (
		<Box width={width} height={rows.length} flexShrink={0}>
			<Transform transform={(_, index) => standIns.for(rows[index] ?? '')}>
				{rows.map(() => ' ').join('\n')}
			</Transform>
		</Box>
	);
}
