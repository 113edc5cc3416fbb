/** Reads what Biome's command prints. Paths are absolute. */
import {readFileSync} from 'node:fs';
import {resolve} from 'node:path';
import {ignoreUnreadable} from '../../checks/files/disk.js';
import type {LspDiagnostic, Position} from '../../model/diagnostics.js';
import {addTo, memoized} from '../../system/collections.js';
import {asList, parseFields} from '../../system/fields.js';

/** Counts from 1, and columns in code points. */
interface Place {
	line: number;
	column: number;
}

/** Up to 2.3, the text is in `description`, the path in an object, and the place in `span`, as bytes. */
interface Printed {
	category?: string;
	severity: string;
	message: unknown;
	description?: string;
	location?: {path?: string | {file: string} | null; start?: Place; end?: Place; span?: number[] | null};
}

const SEVERITIES: Record<string, number> = {warning: 2, info: 3, information: 3, hint: 4};
const TOP = {line: 0, character: 0};

function bytesAt(file: string): Buffer {
	try {
		return readFileSync(file);
	} catch (error) {
		return ignoreUnreadable(error) ?? Buffer.alloc(0);
	}
}

/** Biome counts a byte order mark as a column, which no editor does. */
const widthOf = (text: string) => text.replace(/^\ufeff/, '').length;

function atPlace(lines: readonly string[], place: Place | undefined): Position {
	if (!place?.line) return TOP;
	const before = [...(lines[place.line - 1] ?? '').slice(0, 2 * place.column)].slice(0, place.column - 1);
	return {line: place.line - 1, character: widthOf(before.join(''))};
}

function atOffset(bytes: Buffer, offset = 0): Position {
	const lines = bytes.toString('utf8', 0, offset).split('\n');
	return {line: lines.length - 1, character: widthOf(lines.at(-1) ?? '')};
}

/** Of `--reporter=json`, by file. One with no file is given for `cwd`. Undefined if there is no report. */
export function diagnosticsInReport(stdout: string, cwd: string): Map<string, LspDiagnostic[]> | undefined {
	const report = parseFields(stdout.slice(Math.max(0, stdout.search(/^\{/m))));
	if (!report?.diagnostics) return undefined;
	const bytesOf = memoized(bytesAt);
	const linesOf = memoized((file: string) => bytesOf(file).toString().split('\n'));
	const byFile = new Map<string, LspDiagnostic[]>();
	for (const {category, severity, message, description, location = {}} of asList(report.diagnostics) as Printed[]) {
		const {path, span} = location;
		const file = resolve(cwd, (typeof path === 'string' ? path : path?.file) ?? '');
		const range = span
			? {start: atOffset(bytesOf(file), span[0]), end: atOffset(bytesOf(file), span[1])}
			: {start: atPlace(linesOf(file), location.start), end: atPlace(linesOf(file), location.end)};
		const text = description ?? `${message}`;
		addTo(byFile, file, {
			message: text,
			severity: SEVERITIES[severity] ?? 1,
			range,
			code: category,
			source: 'biome',
		});
	}
	return byFile;
}

/** Of `--verbose`: the files that it has looked at. */
export function processedFiles(stdout: string, cwd: string): string[] {
	const list = stdout.split(/ Files (?:processed|fixed):$/m)[1] ?? '';
	return Array.from(list.matchAll(/^ {2}- (.+)$/gm), ([, path = '']) => resolve(cwd, path));
}
