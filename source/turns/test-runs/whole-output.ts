import {constants, fstatSync, readSync} from 'node:fs';
import type {CommandExit} from '../../model/agent-events.js';
import {unlessSystemError} from '../../system/errors.js';
import {NO_FOLLOW, withOpenFile} from '../../system/open-file.js';

const MOST_BYTES = 8 * 1024 * 1024;

function readEnds(file: number): {output: string; isCut: boolean} | undefined {
	const stats = fstatSync(file);
	if (!stats.isFile()) return undefined;
	function read(start: number, length: number): string {
		const bytes = Buffer.allocUnsafe(length);
		return bytes.toString('utf8', 0, readSync(file, bytes, 0, length, start));
	}
	if (stats.size <= MOST_BYTES) return {output: read(0, stats.size), isCut: false};
	const half = MOST_BYTES / 2;
	return {output: `${read(0, half)}\n${read(stats.size - half, half)}`, isCut: true};
}

/** With the output that the client has put in a file. Of a very long one, that is its start and its end. */
export function withWholeOutput(exit: CommandExit): CommandExit {
	const {outputPath} = exit;
	if (!outputPath) return exit;
	const whole = unlessSystemError(() => withOpenFile(outputPath, constants.O_RDONLY | NO_FOLLOW, readEnds));
	return {...exit, isCut: true, ...whole};
}
