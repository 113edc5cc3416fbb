/** Reads the lines that mypy prints. */
import {textAt} from '../../../checks/files/disk.js';
import type {FileResults} from '../../../checks/servers/adapter.js';
import {type LspDiagnostic, type Position, textLinesOf} from '../../../model/diagnostics.js';
import {addTo, memoized} from '../../../system/collections.js';

const MESSAGE =
	/^(?<file>.+?)(?::(?<line>\d+)(?::(?<column>\d+)(?::(?<endLine>\d+):(?<endColumn>\d+))?)?)?: (?<kind>error|note): (?<text>.*?)(?: {2}\[(?<code>[\w-]+)\])?$/s;

/** By absolute path. A note is added to the error at its place, and otherwise left out. */
export function diagnosticsIn(messages: readonly string[]): FileResults {
	const results: FileResults = new Map();
	const linesOf = memoized((file: string) => textLinesOf(textAt(file)));
	/** mypy counts a line's bytes. */
	function positionOf(file: string, line: number, bytes: number): Position {
		const before = Buffer.from(linesOf(file)[line - 1] ?? '').subarray(0, bytes);
		return {line: Math.max(0, line - 1), character: before.toString().length};
	}

	let last: {place: string; error: LspDiagnostic} | undefined;
	for (const message of messages) {
		const {
			file = '',
			line = '1',
			column = '1',
			endLine,
			endColumn,
			kind,
			text = '',
			code,
		} = MESSAGE.exec(message)?.groups ?? {};
		const place = `${file}:${line}:${column}`;
		if (kind === 'note' && last?.place === place && !isOncePerRun(text)) last.error.message += `\n${text}`;
		if (kind !== 'error') continue;
		const start = positionOf(file, Number(line), Number(column) - 1);
		const end = endLine ? positionOf(file, Number(endLine), Number(endColumn)) : start;
		last = {place, error: {message: text, severity: 1, range: {start, end}, ...(code && {code}), source: 'mypy'}};
		addTo(results, file, last.error);
	}
	return results;
}

/** Such a note moves from error to error, which would make an old error read as another. */
const isOncePerRun = (note: string): boolean =>
	/^(See https:|Hint: |\(or run |\(Using --follow-imports)/.test(note);
