/** A step list over the indexes of a transcript's parts. A step is read when it is asked for. */
import {bounded} from '../bounded.js';
import type {StepList} from '../reader.js';
import {hasOnlyRaw, summaryOf} from '../step-lists.js';
import type {RecordIndex} from './record-index.js';
import type {TranscriptPart} from './step-store.js';

/** More than any file has bytes. */
export const POSITIONS_PER_PART = 2 ** 40;

interface Span {
	index: RecordIndex;
	base: number;
	length: number;
	abandonedFrom: number;
}

/** The parts round that position, as far as no unread stretch lies between them. */
function spansAt(parts: readonly TranscriptPart[], position: number, showsAll: boolean): Span[] {
	const spans = parts.map(({store, abandonedFrom = Number.POSITIVE_INFINITY}, number) => {
		const base = number * POSITIONS_PER_PART;
		const index = store.indexAt(position - base);
		return {index, base, abandonedFrom, length: showsAll ? index.length : index.shown.length};
	});
	if (parts.every(({store}) => store.status.isWhole)) return spans;
	const own = Math.min(parts.length - 1, Math.floor(position / POSITIONS_PER_PART));
	return spans.slice(own, own + 1);
}

export function indexedSteps(
	parts: readonly TranscriptPart[],
	position: number,
	showsAll: boolean,
	cwd: string,
): StepList {
	const spans = spansAt(parts, position, showsAll);

	function at(offset: number) {
		let rest = offset;
		let number = 0;
		for (; number < spans.length - 1 && rest >= (spans[number] as Span).length; number++)
			rest -= (spans[number] as Span).length;
		const span = spans[number] as Span;
		// A row may have been hidden since the list was made.
		const row = showsAll ? rest : (span.index.shown[rest] ?? span.index.length - 1);
		return {span, index: span.index, row, next: spans[number + 1]};
	}

	function placeOf(offset: number) {
		const {span, index, row} = at(offset);
		const ownPosition = index.positions.at(row);
		const isAbandoned = index.is(row, 'abandoned') || ownPosition >= span.abandonedFrom;
		return {position: span.base + ownPosition, time: index.times.at(row), isAbandoned};
	}

	return {
		length: spans.reduce((sum, span) => sum + span.length, 0),
		positionOf: offset => placeOf(offset).position,
		isA(offset, target) {
			const {index, row} = at(offset);
			return index.is(row, target);
		},
		turnOf(offset) {
			const {index, row, next} = at(offset);
			const turn = index.turnOf(row);
			const nextBegins = next?.index.times.at(0) || Number.POSITIVE_INFINITY;
			return turn && {from: turn.from, to: Math.min(turn.to, nextBegins)};
		},
		contains(offset, matcher) {
			const {index, row} = at(offset);
			return matcher.snippetOf(index.stepAt(row).step) !== undefined;
		},
		row(offset) {
			const {index, row} = at(offset);
			const place = placeOf(offset);
			const summary = summaryOf(index.stepAt(row).step, place.time, cwd);
			return {...summary, ...place, hasError: index.is(row, 'error'), hasResult: index.is(row, 'answered')};
		},
		detail(offset, {showsRaw, mostCharacters}) {
			const {index, row} = at(offset);
			const {time, isAbandoned} = placeOf(offset);
			const {step} = index.stepAt(row);
			const records = index.recordsOf(row);
			const rawText = (record: number) =>
				JSON.stringify(bounded(index.read(record).raw ?? null, mostCharacters), undefined, 2);
			return {
				key: [index.versionOf(row), showsRaw, isAbandoned].join(),
				step: bounded(step, mostCharacters),
				time,
				isAbandoned,
				lineNumbers: index.isOfTail ? [] : records,
				raw: showsRaw || hasOnlyRaw(step) ? records.map(rawText) : undefined,
			};
		},
	};
}
