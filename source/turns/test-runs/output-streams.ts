/** Gives back what each program printed, from an output in which a tool has put their names before their lines. */
import {addTo} from '../../system/collections.js';

/** No runner says anything in the rest of a line, and this bounds the work of every pattern. */
const LONGEST_LINE = 500;
const MOST_PREFIXES = 3;

const PREFIX = new RegExp(
	`^(?:${[
		// Turborepo, and then pnpm and Bun, Lerna, and Yarn.
		String.raw`[@\w/][\w./-]*:[a-z][\w:-]*:`,
		String.raw`(?<folder>[@\w.][\w./-]*) (?:[\w:-]*test|e2e|check|verify)[\w:-]*:`,
		String.raw`@[\w.-]+/[\w.-]+:`,
		String.raw`(?:➤ YN0000: )?\[[@\w][\w./-]*\]:`,
		// mise and concurrently. Maven's levels and pytest's workers look the same.
		String.raw`\[(?!gw\d|[A-Z]+\])[@\w/][\w:./-]*\]`,
		// Docker Compose.
		String.raw`[a-z][\w.-]* +\|`,
	].join('|')})(?: |$)`,
);
/** From `grep -n`, Docker's builds and loggers. They differ from line to line. */
const STAMP = /^(?:\d+[:-](?!\d)|#\d+ \d+\.\d+ |\d{4}-\d\d-\d\dT[\d:.]+Z )/;

export interface OutputStream {
	text: string;
	/** Where its program ran, if the prefix may say. */
	folder?: string;
}

/** As a terminal would leave it, where a carriage return starts it again. */
function shownLine(printed: string): string {
	const line = printed.trimEnd();
	return line.slice(line.lastIndexOf('\r') + 1).slice(0, LONGEST_LINE);
}

/** The output has no colours. */
export function streamsOf(output: string): OutputStream[] {
	const lines = new Map<string, string[]>();
	const folders = new Map<string, string>();
	for (const printed of output.replace(/^\uFEFF/, '').split('\n')) {
		let line = shownLine(printed).replace(STAMP, '');
		let key = '';
		for (let depth = 0; depth < MOST_PREFIXES; depth++) {
			const prefix = PREFIX.exec(line);
			if (!prefix) break;
			key += prefix[0].trimEnd();
			line = line.slice(prefix[0].length);
			if (prefix.groups?.folder) folders.set(key, prefix.groups.folder);
		}
		addTo(lines, key, line);
	}
	return [...lines].map(([key, own]) => ({text: own.join('\n'), folder: folders.get(key)}));
}
