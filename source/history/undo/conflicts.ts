/**
 * The way on from a conflict: the hunks that are clean are taken back, and the others stay or get conflict markers.
 * Invariant: no line that someone has changed since is lost. It stays, or stands between the markers.
 */

import type {SkipReason, UndoOptions} from '../../model/undo.js';
import {textLines} from '../diff/file-diff.js';
import {mergeFile} from '../diff/merge-file.js';
import {bytesOfLines, type Comparison, compare, isOneHunk, type TracedHunk, textsOf} from '../review/comparison.js';
import {isChanged, isNew, isOld, type TracedLine} from '../review/line-history.js';
import {changeSince, reviewable} from '../review/review-file.js';
import {type SelectedFiles, selectedFiles} from '../review/selected-files.js';
import {lastStep} from '../review/tracks.js';
import {ABSENT, modeOf} from '../state.js';
import type {Draft, Drafted} from './draft.js';
import {editIdsOf, withOtherHalves, withoutHunks} from './parts.js';

type Way = NonNullable<UndoOptions['onConflict']>;

const changedLines = (hunks: readonly TracedHunk[]): Set<TracedLine> =>
	new Set(hunks.flatMap(hunk => hunk.traced.filter(isChanged)));

/**
 * The present file with these hunks taken back, and with markers where their lines have changed since.
 * The `doubtful` ones get markers throughout.
 */
function withMarkers({lines}: Comparison, hunks: readonly TracedHunk[], doubtful: readonly TracedHunk[]): Buffer {
	const wanted = changedLines(hunks);
	const inDoubt = changedLines(doubtful);
	const end = lines.find(line => line.isPresent)?.text.endsWith('\r\n') ? '\r\n' : '\n';
	const whole = (side: TracedLine[]) =>
		textsOf(side)
			.join('')
			.replace(/(?<=[^\n])$/, end);
	const pieces: string[] = [];
	let stretch: TracedLine[] = [];
	function endStretch(): void {
		const present = stretch.filter(line => line.isPresent);
		const old = stretch.filter(isOld);
		const isUntouched = stretch.every(line => line.isPresent === isNew(line) && !inDoubt.has(line));
		if (!stretch.some(line => wanted.has(line)) || whole(present) === whole(old))
			pieces.push(textsOf(present).join(''));
		else if (isUntouched) pieces.push(textsOf(old).join(''));
		else pieces.push(`<<<<<<< now${end}${whole(present)}=======${end}${whole(old)}>>>>>>> to be put back${end}`);
		stretch = [];
	}
	for (const line of lines) {
		if (line.isPresent && isOld(line)) {
			endStretch();
			pieces.push(line.text);
		} else stretch.push(line);
	}
	endStretch();
	const texts = pieces.filter(piece => piece !== '');
	return bytesOfLines(texts.map((text, at) => (at < texts.length - 1 && !text.endsWith('\n') ? text + end : text)));
}

function settleFile(
	draft: Draft,
	files: SelectedFiles,
	comparison: Comparison,
	hunks: TracedHunk[],
	asked: Way,
): SkipReason {
	const {step, load, track, isProjected} = comparison;
	// Markers would leave a notebook that nothing can open.
	const way = isProjected ? 'clean' : asked;
	const {path, after: present} = lastStep(track);
	const base = load(step.after);
	const presentBytes = load(present);
	const hasLines = isProjected || !!textLines(present, load);
	if (hunks.length === 0 || !hasLines || !presentBytes || present !== draft.present(path)) return 'conflict';

	const inDoubt = hunks.filter(hunk => isOneHunk(comparison) || reviewable(files, comparison, hunk).isShared);
	const isClean = (hunk: TracedHunk) => !inDoubt.includes(hunk) && changeSince(hunk) !== 'changed';
	const startFrom = (clashing: TracedHunk[], doubtful: TracedHunk[]) =>
		way === 'markers' ? withMarkers(comparison, clashing, doubtful) : presentBytes;
	const clashing = withOtherHalves(
		comparison,
		hunks.filter(hunk => !isClean(hunk)),
	);
	const clean = hunks.filter(hunk => !clashing.includes(hunk));
	if (way === 'clean' && clean.length === 0) return 'conflict';
	const merged = base && mergeFile(path, base, startFrom(clashing, inDoubt), withoutHunks(comparison, clean));
	const isMerged = merged?.kind === 'merged';
	const bytes = isMerged ? merged.bytes : startFrom(hunks, hunks);
	if (bytes.equals(presentBytes)) return 'conflict';
	draft.set(path, draft.add(modeOf(present), bytes));
	draft.within.set(path, editIdsOf({comparison, hunks: way === 'markers' ? hunks : clean}));
	return way === 'markers' && (clashing.length > 0 || !isMerged) ? 'markers' : 'partly-conflict';
}

/** Leaves no conflict in the draft. Gives the files that are taken back only in part. */
export function settleConflicts(draft: Draft, {selection, parts}: Drafted, way: Way): string[] {
	const files = selection && draft.conflicts.size > 0 ? selectedFiles(draft.context.store, selection) : undefined;
	const inPart: string[] = [];
	for (const path of [...draft.conflicts.keys()]) {
		const track = files?.tracks.get(path);
		const part = parts?.find(({comparison}) => lastStep(comparison.track).path === path);
		// The way on works by hunks, and would take more than the lines that were asked for.
		const comparison = part?.lines
			? undefined
			: (part?.comparison ?? (files && track && compare(files, track, draft.load)));
		const isMoved = draft.get(path) === ABSENT || draft.destinationOf(path) !== path;
		const canSettle = files && comparison && !isMoved && draft.present(path) !== ABSENT;
		if (canSettle) draft.reset(path);
		const outcome = canSettle
			? settleFile(draft, files, comparison, part?.hunks ?? comparison.hunks, way)
			: 'conflict';
		(outcome === 'conflict' ? draft.leftAlone : draft.outOfReach).set(path, outcome);
		if (outcome !== 'conflict') inPart.push(path);
	}
	return inPart;
}
