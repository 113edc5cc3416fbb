/** Marks the suppressions that a review's hunks add. One that hid nothing known is no concern, and is only shown here. */
import type {ReviewFile, ReviewHunk} from '../../../model/review.js';
import {addedSuppressions} from './silencing.js';

/** The earlier side of the file, which is the later one with each hunk taken back. */
function earlierText({hunks, newLines}: ReviewFile): string {
	const parts: string[][] = [];
	let at = 0;
	for (const hunk of hunks) {
		const start = hunk.newLines === 0 ? hunk.newStart : hunk.newStart - 1;
		parts.push(
			newLines.slice(at, start),
			hunk.lines.filter(line => /^[ -]/.test(line)).map(line => line.slice(1)),
		);
		at = start + hunk.newLines;
	}
	return [...parts, newLines.slice(at)].flat().join('\n');
}

export async function withSuppressions(file: ReviewFile): Promise<ReviewFile> {
	if (file.hunks.length === 0 || file.isGenerated) return file;
	const added = await addedSuppressions({
		path: file.path,
		before: earlierText(file),
		after: file.newLines.join('\n'),
	});
	const labelsIn = ({newStart, newLines}: ReviewHunk) =>
		added.filter(({line}) => line >= newStart && line < newStart + newLines).map(({label}) => label);
	return {...file, hunks: file.hunks.map(hunk => ({...hunk, suppressions: [...new Set(labelsIn(hunk))]}))};
}
