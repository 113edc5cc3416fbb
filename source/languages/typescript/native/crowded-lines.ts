/**
 * The program API sends the text of a line with each problem on it, so many problems on a long line cost their product.
 * The language server's own answer has no such text, and is taken in that case. Paths are absolute.
 */

import {isInstalled, textAt} from '../../../checks/files/disk.js';
import type {FileResults} from '../../../checks/servers/adapter.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {isShown} from '../findings.js';

/** Undefined when the server has no answer. */
export type Pull = (file: string) => Promise<LspDiagnostic[] | undefined>;

const LONG_LINE = 2000;
const MOST_REPEATED_CHARACTERS = 5_000_000;

/** Jumps ahead by a long line's length at a time, since this runs on every file that is checked. */
function hasLongLine(text: string): boolean {
	for (let start = 0; start + LONG_LINE < text.length; ) {
		const lastBreak = text.lastIndexOf('\n', start + LONG_LINE);
		if (lastBreak < start) return true;
		start = lastBreak + 1;
	}
	return false;
}

/** Has an entry only for the files that the program API must not be asked about. */
export async function crowdedResults(files: readonly string[], pull: Pull): Promise<FileResults> {
	const results: FileResults = new Map();
	for (const file of files.filter(each => !isInstalled(each))) {
		const text = textAt(file);
		if (!hasLongLine(text)) continue;
		const lines = text.split(/\r\n?|\n/);
		const found = (await pull(file)) ?? [];
		const repeated = found.reduce((sum, {range}) => sum + (lines[range?.start.line ?? 0]?.length ?? 0), 0);
		if (repeated > MOST_REPEATED_CHARACTERS) results.set(file, found.filter(isShown));
	}
	return results;
}
