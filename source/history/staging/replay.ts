/**
 * Makes a file's kept changes on one of its versions, line by line.
 * Invariant: no line comes in unless its adding was kept, and none of a change that builds on a line which is not there.
 */
import {addTo} from '../../system/collections.js';
import {type LineEvent, type LineHistory, piecesOf, type TracedLine} from '../review/line-history.js';
import {type Change, isRestoring} from '../review/tracks.js';

/** A version, the marks and the time from which the index may have been made. Edits are counted along the file's track. */
export interface Recipe {
	/** How many edits the version holds. */
	start: number;
	/** How many there had been. */
	end: number;
	isKept(event: LineEvent): boolean;
}

export interface Replayed {
	held: Set<TracedLine>;
	/** Kept changes that could not be made. */
	blocked: LineEvent[];
}

export interface StagingFacts {
	/** Whether an agent has made the edit, and was seen to stage or commit the file after it. */
	isStagedByAgent(step: Change): boolean;
	/** By one act, so that the person saw only what the two come to. */
	areKeptTogether(one: LineEvent, other: LineEvent): boolean;
}

export function replayer(
	steps: readonly Change[],
	identity: LineHistory,
	content: LineHistory,
	{isStagedByAgent, areKeptTogether}: StagingFacts,
) {
	const indexes = new Map(steps.map((step, at) => [step, at]));
	// The two ends of a move happen at once.
	for (const [at, {departure}] of steps.entries()) if (departure) indexes.set(departure, at);
	const indexOf = ({step}: LineEvent) => indexes.get(step) ?? 0;
	const piecesByStep = new Map<number, LineEvent[][]>();
	const changes = [...identity.changes, ...content.changes];
	for (const change of changes) {
		const events = change.filter(({kind}) => kind !== 'erased');
		const at = events.reduce((latest, event) => Math.max(latest, indexOf(event)), 0);
		for (const piece of piecesOf(events)) addTo(piecesByStep, at, piece);
	}
	const lines = [...identity.lines, ...content.lines];

	const lastBefore = ({events}: TracedLine, end: number) =>
		events.findLast(event => event.kind !== 'erased' && indexOf(event) < end);
	function isThere(line: TracedLine, end: number): boolean {
		const last = lastBefore(line, end);
		return last ? last.kind === 'added' : line.isOriginal;
	}

	/** A pure addition whose lines are gone has been rewritten, not taken back, if new ones came in their place. */
	const newcomers = new Set(
		changes.filter(change => change.some(({kind, previous}) => kind === 'added' && !previous)).flat(),
	);
	function isTakenBack(piece: LineEvent[], end: number): boolean {
		const isReversed = ({line, kind}: LineEvent) => isThere(line, end) !== (kind === 'added');
		const isRewritten = ({line}: LineEvent) => newcomers.has(lastBefore(line, end) as LineEvent);
		return piece.every(event => isReversed(event) && !(event.kind === 'added' && isRewritten(event)));
	}

	const nameEvents = identity.changes.flat();
	/** A change to a file needs the file, and one that is made anew needs the old one gone. */
	function isOnOtherFile(at: number, held: Set<TracedLine>, isKept: Recipe['isKept']): boolean {
		const isHeld = identity.lines.some(line => held.has(line));
		if (identity.lines.some(line => isThere(line, at))) return !isHeld;
		const creation = nameEvents.find(event => indexOf(event) === at);
		const deletion = nameEvents.findLast(event => indexOf(event) < at);
		return isHeld && !!creation && !!deletion && isKept(creation) && !isKept(deletion);
	}

	/** What is dropped leaves the index too, where an agent or an earlier staging has put it there. */
	function droppedTo(line: TracedLine, start: number, end: number, isWork: (event: LineEvent) => boolean) {
		const last = lastBefore(line, end);
		if (last?.previous && isRestoring(last.step) && indexOf(last) >= start && isWork(last.previous))
			return last.kind === 'added' ? 'back' : 'gone';
		// One edit wrote it and another replaced it, and both were dropped together.
		const [first] = line.events;
		const isErased =
			first?.step.undone || line.events.some(event => event.kind === 'erased' && indexOf(event) < end);
		return first && !line.isOriginal && isErased && isWork(first) && !isThere(line, end) ? 'gone' : undefined;
	}

	return function replay({start, end, isKept}: Recipe): Replayed {
		const held = new Set(lines.filter(line => isThere(line, start)));
		const everHeld = new Set(
			lines.filter(line => line.isOriginal || line.events.some(event => indexOf(event) < start)),
		);
		const blocked: LineEvent[] = [];
		// As when a stash is popped.
		const repeatsKept = (event: LineEvent) =>
			event.line.events.some(
				other => other.kind === event.kind && indexOf(other) < indexOf(event) && isKept(other),
			);

		/** Of kept changes of which nothing is left. */
		const passedOver = new Set<LineEvent>();
		const made = new Set<LineEvent>();
		const isMissing = ({kind, line}: LineEvent) =>
			kind === 'removed' && !held.has(line) && !line.events.some(event => passedOver.has(event));

		/** A stash and its pop take away and bring back lines that nobody has kept, and the review shows neither. */
		function onlyPutsBack(event: LineEvent): boolean {
			const {previous} = event;
			return !!previous && passedOver.has(previous) && !repeatsKept(event) && areKeptTogether(previous, event);
		}

		for (let at = start; at < end; at++) {
			const lacksFile = isOnOtherFile(at, held, isKept);
			for (const piece of piecesByStep.get(at) ?? []) {
				const kept = piece.every(repeatsKept)
					? piece
					: piece.filter(event => isKept(event) && !onlyPutsBack(event));
				if (isTakenBack(kept, end)) {
					for (const event of kept) passedOver.add(event);
				} else if (lacksFile || kept.some(isMissing)) {
					for (const event of kept) blocked.push(event);
				} else {
					for (const event of kept) {
						const {kind, line} = event;
						if (held.has(line) !== (kind === 'added')) made.add(event);
						if (kind === 'removed') held.delete(line);
						else for (const set of [held, everHeld]) set.add(line);
					}
				}
			}
		}

		const hasUndo = steps.slice(start, end).some(isRestoring);
		// An edit can also leave a file as the index has it anyway, as `git checkout` does.
		const isInIndex = (event: LineEvent) =>
			indexOf(event) < start ? isStagedByAgent(event.step) || isKept(event) : made.has(event);
		for (const line of hasUndo ? lines : []) {
			const dropped = droppedTo(line, start, end, isInIndex);
			if (dropped === 'gone') held.delete(line);
			else if (dropped === 'back' && everHeld.has(line)) held.add(line);
		}
		return {held, blocked: blocked.filter(({line}) => held.has(line) !== line.isPresent)};
	};
}
