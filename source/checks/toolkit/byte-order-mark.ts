import {join} from 'node:path';
import type {Position} from '../../model/diagnostics.js';
import {firstBytesAt} from '../files/disk.js';
import type {CheckerContext} from '../servers/adapter.js';
import {withPositions} from './diagnostics.js';

export const startsWithMark = (file: string): boolean => firstBytesAt(file, 3)?.toString() === '\ufeff';

function shifted({line, character}: Position): Position {
	return {line, character: line === 0 ? Math.max(0, character - 1) : character};
}

/** For a server that counts a byte order mark as a column of the first line, which no editor does. */
export const discountingMark = (context: CheckerContext): CheckerContext => ({
	...context,
	report(path, diagnostics) {
		const isOnFirstLine = diagnostics.some(({range}) => range?.start.line === 0);
		const isOff = isOnFirstLine && startsWithMark(join(context.project, path));
		context.report(path, isOff ? diagnostics.map(each => withPositions(each, shifted)) : diagnostics);
	},
});
