/** Groups changes into hunks, with the lines around them. */
import type {DiffHunk} from '../../model/diffs.js';
import type {LineChange, Lines} from '../../system/line-changes.js';

const CONTEXT = 3;

interface HunkStyle {
	decode(line: string): string;
	headingOf?(change: LineChange): string | undefined;
}

export const asUtf8 = (line: string): string => Buffer.from(line, 'latin1').toString();

export function hunksOf(changes: LineChange[], oldLines: Lines, newLines: Lines, style: HunkStyle): DiffHunk[] {
	const {decode, headingOf} = style;
	const hunks: DiffHunk[] = [];
	let hunk: DiffHunk | undefined;
	const add = (into: DiffHunk, sign: ' ' | '-' | '+', lines: string[]) => {
		if (sign !== '+') into.oldLines += lines.length;
		if (sign !== '-') into.newLines += lines.length;
		for (const line of lines) {
			if (line.endsWith('\n')) into.lines.push(sign + decode(line.slice(0, -1)));
			else into.lines.push(sign + decode(line), '\\ No newline at end of file');
		}
	};
	for (const [at, change] of changes.entries()) {
		const {oldStart, oldEnd, newStart, newEnd} = change;
		if (!hunk) {
			const lead = Math.min(CONTEXT, oldStart);
			hunk = {oldStart: oldStart - lead + 1, oldLines: 0, newStart: newStart - lead + 1, newLines: 0, lines: []};
			const heading = headingOf?.(change);
			if (heading) hunk.heading = heading;
			hunks.push(hunk);
			add(hunk, ' ', oldLines.slice(oldStart - lead, oldStart));
		}
		add(hunk, '-', oldLines.slice(oldStart, oldEnd));
		add(hunk, '+', newLines.slice(newStart, newEnd));
		const next = changes[at + 1]?.oldStart ?? Number.POSITIVE_INFINITY;
		const joinsNext = next - oldEnd <= 2 * CONTEXT;
		add(hunk, ' ', oldLines.slice(oldEnd, joinsNext ? next : oldEnd + CONTEXT));
		if (!joinsNext) hunk = undefined;
	}
	return hunks;
}

/** The later lines, with these hunks as they are among the earlier ones. */
export function linesWithout(hunks: readonly DiffHunk[], oldLines: Lines, newLines: Lines): string[] {
	const pieces: Lines[] = [];
	let done = 0;
	for (const {oldStart, oldLines: oldCount, newStart, newLines: newCount} of hunks) {
		pieces.push(newLines.slice(done, newStart - 1), oldLines.slice(oldStart - 1, oldStart - 1 + oldCount));
		done = newStart - 1 + newCount;
	}
	return [...pieces, newLines.slice(done)].flat();
}
