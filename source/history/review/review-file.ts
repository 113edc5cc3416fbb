/** A comparison as plain data, for a screen or a command. */

import type {Reviewable, ReviewFile, ReviewHunk} from '../../model/review.js';
import {textLines} from '../diff/file-diff.js';
import {asUtf8} from '../diff/hunks.js';
import {type Comparison, eventsOf, stepsOf, type TracedHunk} from './comparison.js';
import {isGenerated} from './generated.js';
import {isChanged, isNew, isOld, type LineEvent, type TracedLine} from './line-history.js';
import type {SelectedFiles} from './selected-files.js';
import {isRestoring, lastStep} from './tracks.js';

export function reviewable({isSelected}: SelectedFiles, comparison: Comparison, hunk?: TracedHunk): Reviewable {
	const events = eventsOf(comparison, hunk);
	const steps = stepsOf(events);
	const isOwn = ({step}: LineEvent) => isSelected(step) || isRestoring(step);
	// What someone took away and put back, as a stash does, is not theirs.
	const leavesTrace = (line: TracedLine) => {
		const first = line.events[0];
		const isTheirLine = !line.isOriginal && first?.role === 'selected' && !isOwn(first);
		const withoutThem = {...line, events: line.events.filter(event => event.role !== 'selected' || isOwn(event))};
		return isTheirLine || isNew(withoutThem) !== isNew(line);
	};
	const shown = events.filter(({line}) => isChanged(line));
	return {
		key: (hunk ?? comparison).key,
		editIds: steps.filter(step => isSelected(step) && !step.undone).map(step => step.id),
		isKept: shown.length > 0 && shown.every(comparison.isKept),
		isShared: events.some(event => !isOwn(event) && leavesTrace(event.line)),
	};
}

export function changeSince({traced}: TracedHunk): ReviewHunk['since'] {
	const changed = traced.filter(isChanged);
	if (changed.every(line => line.isPresent === isNew(line))) return 'unchanged';
	return changed.every(line => line.isPresent === isOld(line)) ? 'taken-back' : 'changed';
}

function numbersNow({lines, track, step, hunks}: Comparison): number[] | undefined {
	if (hunks.length === 0 || lastStep(track).after === step.after) return undefined;
	let number = 0;
	const numbers: number[] = [];
	for (const line of lines) {
		if (line.isPresent) number++;
		if (isNew(line)) numbers.push(line.isPresent ? number : 0);
	}
	return numbers;
}

export function reviewFile(files: SelectedFiles, comparison: Comparison): ReviewFile {
	const {diff, step, load, track, projection} = comparison;
	const shownLines = projection?.newLines ?? textLines(step.after, load) ?? [];
	const newLines = shownLines.map(line => asUtf8(line.replace(/\n$/, '')));
	return {
		...diff,
		...reviewable(files, comparison),
		pathNow: lastStep(track).path,
		hunks: comparison.hunks.map(hunk => {
			const {traced: _traced, ...plain} = hunk;
			return {...plain, ...reviewable(files, comparison, hunk), since: changeSince(hunk)};
		}),
		isGenerated: isGenerated(step.path, newLines),
		newLines,
		numbersNow: projection?.numbersNow ?? numbersNow(comparison),
	};
}
