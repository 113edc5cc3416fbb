import {join} from 'node:path';
import type {Position} from '../../diagnostics/types.js';
import type {Session} from '../adapter.js';
import {firstBytesAt} from '../project-files.js';

const startsWithMark = (file: string): boolean => firstBytesAt(file, 3)?.toString() === '\ufeff';

const shifted = ({line, character}: Position): Position => ({
	line,
	character: Math.max(0, character - (line ? 0 : 1)),
});

/** For a server that counts a byte order mark as a column of the first line, which no editor does. */
export const discountingMark = (session: Session): Session => ({
	...session,
	report(path, diagnostics) {
		const isOff =
			diagnostics.some(({range}) => range?.start.line === 0) && startsWithMark(join(session.project, path));
		const corrected = diagnostics.map(({range, ...rest}) => ({
			...rest,
			range: range && {start: shifted(range.start), end: shifted(range.end ?? range.start)},
		}));
		session.report(path, isOff ? corrected : diagnostics);
	},
});
