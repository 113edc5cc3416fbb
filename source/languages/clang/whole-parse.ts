/**
 * clangd skips the function bodies in the headers that open a file, and so misses errors in templates and in code
 * that depends on the includer's macros. A declaration before the first include makes it read them.
 */
import {basename} from 'node:path';
import {withPositions} from '../../checks/toolkit/diagnostics.js';
import type {LspDiagnostic, Position} from '../../model/diagnostics.js';

const OPENING = 'struct sidelight_start;\n#line 1\n';
const ADDED_LINES = 2;
/** A module's declaration must come first in its file. */
const MODULE = /^\s*(export\s+)?module\b[^(=\n]*;/m;

const shifted = ({line, character}: Position): Position =>
	line < ADDED_LINES ? {line: 0, character: 0} : {line: line - ADDED_LINES, character};

/** clangd's messages give places too, as in `a.cpp:4:21: note: …`. */
const withShiftedPlaces = (message: string, name: string) =>
	message.replace(/^(.*):(\d+)(?=:\d+: )/gm, (place, file: string, line: string) =>
		basename(file) === name ? `${file}:${Number(line) - ADDED_LINES}` : place,
	);

export async function withWholeParse(
	path: string,
	text: string,
	check: (path: string, text: string) => Promise<LspDiagnostic[]>,
): Promise<LspDiagnostic[]> {
	if (!/\.(c|cc|cpp|cxx)$/.test(path) || MODULE.test(text)) return check(path, text);
	const found = await check(path, OPENING + text);
	return found.map(each =>
		withPositions({...each, message: withShiftedPlaces(each.message, basename(path))}, shifted),
	);
}
