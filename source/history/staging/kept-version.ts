/**
 * Works out what git's index is to hold of a file: what it holds now, with the kept changes made in it.
 * It finds the mix of recorded lines that is nearest to the index. If that is not exact, a merge decides, and never guesses.
 */
import type {FileInIndex, KeptVersion} from '../../model/staging.js';
import {someOf} from '../../system/words.js';
import type {Load} from '../diff/file-diff.js';
import {merge} from '../diff/merge.js';
import {
	bytesOfLines,
	contentLinesOf,
	isKeptIn,
	mayBeNotebook,
	textsOf,
	traceIdentity,
	wholeLineOf,
} from '../review/comparison.js';
import {type LineEvent, type LineHistory, NOT_TEXT, type TracedLine, traceTrack} from '../review/line-history.js';
import {type Change, isRestoring, type Track} from '../review/tracks.js';
import {ABSENT, LINK_MODE, type State, stateOf} from '../state.js';
import {addKept, type KeptLines} from '../store/reviewed.js';
import {type Recipe, replayer, type StagingFacts} from './replay.js';

/** Lines looked at in the search for the nearest mix. */
const MOST_WORK = 3_000_000;

const INSEPARABLE = 'what you kept cannot be told apart from other changes that are not staged';

export interface Decisions extends Pick<StagingFacts, 'isStagedByAgent'> {
	/** What was kept, one act after another. */
	batches: KeptLines[];
}

const gitModeOf = (mode: number): number => {
	if ((mode & 0o170000) === LINK_MODE) return LINK_MODE;
	return mode & 0o100 ? 0o100755 : 0o100644;
};

function keptThrough(batches: readonly KeptLines[], amount: number): KeptLines {
	const kept: KeptLines = new Map();
	for (const batch of batches.slice(0, amount)) for (const [id, places] of batch) addKept(kept, id, places);
	return kept;
}

const countingDown = (from: number): number[] => Array.from({length: from + 1}, (_, at) => from - at);

/** Latest first. One that the file only passed through, as between a stash and its pop, comes after all others. */
function versionsOf(track: Track): number[] {
	const lastReached = new Map(track.map(({after}, at) => [after, at]));
	function isDetour(start: number): boolean {
		const departure = track[start - 1];
		return !!departure && (lastReached.get(departure.before) ?? -1) >= start;
	}
	const versions = countingDown(track.length);
	return [...versions.filter(start => !isDetour(start)), ...versions.filter(isDetour)];
}

/** The versions first, since `git add` and a checkout leave one of those, and then what earlier stagings have made. */
function* recipes(
	track: Track,
	batches: KeptLines[],
	testOf: (kept: KeptLines) => Recipe['isKept'],
): Generator<Recipe> {
	for (const start of versionsOf(track)) yield {start, end: start, isKept: () => false};
	const ends = countingDown(track.length).filter(end => end === track.length || isRestoring(track[end] as Change));
	for (const amount of countingDown(batches.length)) {
		const isKept = testOf(keptThrough(batches, amount));
		for (const end of ends) for (const start of countingDown(end)) yield {start, end, isKept};
	}
}

/** How many lines only one of the two has, or 1 if only their order differs. */
function distance(a: readonly string[], b: readonly string[]): number {
	if (a.length === b.length && a.every((line, at) => line === b[at])) return 0;
	const surplus = new Map<string, number>();
	for (const line of a) surplus.set(line, (surplus.get(line) ?? 0) + 1);
	for (const line of b) surplus.set(line, (surplus.get(line) ?? 0) - 1);
	return [...surplus.values()].reduce((sum, amount) => sum + Math.abs(amount), 0) || 1;
}

function mixOf(identity: LineHistory, content: LineHistory, held: Set<TracedLine>) {
	const [, mode, path] = /^(\w+):(.*)/s.exec(identity.lines.findLast(line => held.has(line))?.text ?? '') ?? [];
	const own = path === undefined ? [] : content.lines.filter(line => held.has(line));
	const whole = own.findLast(({text}) => text.startsWith(NOT_TEXT))?.text;
	return {path, mode: gitModeOf(Number(mode)), lines: whole ? [whole] : textsOf(own)};
}

/** The mix that is most like the index, with what the index holds. */
interface Nearest {
	recipe: Recipe;
	base: ReturnType<typeof mixOf>;
	bytes: Buffer;
	lines: readonly string[];
	distance: number;
}

function whyBlocked(blocked: readonly LineEvent[], {lines}: LineHistory): string | undefined {
	if (blocked.length === 0) return undefined;
	const isBlocked = new Set(blocked.map(({line}) => line));
	const starts: string[] = [];
	let number = 1;
	for (const [at, line] of lines.entries()) {
		const isFirst = isBlocked.has(line) && !isBlocked.has(lines[at - 1] as TracedLine);
		if (isFirst && !line.text.startsWith(NOT_TEXT)) starts.push(String(number));
		if (line.isPresent) number++;
	}
	const place = starts.length > 0 ? ` at line ${someOf([...new Set(starts)])}` : '';
	return `what you kept${place} builds on changes that are neither kept nor staged`;
}

export function keptVersion(
	track: Track,
	indexed: FileInIndex | undefined,
	decisions: Decisions,
	load: Load,
): KeptVersion {
	const {batches, isStagedByAgent} = decisions;
	// A notebook's marks name the lines of its cells, so it goes from one whole version to the next.
	const isWhole = mayBeNotebook(track);
	const linesOf = (state: State, from: Load) =>
		isWhole && state !== ABSENT ? [wholeLineOf(state)] : contentLinesOf(state, from);
	const identity = traceIdentity(track);
	const content = traceTrack(track, ({state}) => linesOf(state, load));
	const testOf = (kept: KeptLines) =>
		isWhole ? ({step}: LineEvent) => kept.get(step.id) === 'all' || isRestoring(step) : isKeptIn(kept);
	const areKeptTogether = (...events: LineEvent[]) => batches.some(batch => events.every(testOf(batch)));
	const replay = replayer(track, identity, content, {isStagedByAgent, areKeptTogether});
	const readings = (indexed?.contents ?? ['']).map(base64 => {
		const bytes = Buffer.from(base64, 'base64');
		return {bytes, lines: indexed ? linesOf(stateOf(indexed.mode, bytes), () => bytes) : []};
	});

	let nearest: Nearest | undefined;
	let workLeft = MOST_WORK;
	for (const recipe of recipes(track, batches, testOf)) {
		const base = mixOf(identity, content, replay(recipe).held);
		for (const {bytes, lines} of base.path === indexed?.names[0] ? readings : []) {
			// A version that differs only in its mode is nearly as good.
			const found = distance(base.lines, lines) + (indexed && base.mode !== indexed.mode ? 0.5 : 0);
			if (!nearest || found < nearest.distance) nearest = {recipe, base, bytes, lines, distance: found};
		}
		workLeft -= content.lines.length;
		if (nearest?.distance === 0 || (nearest && workLeft < 0)) break;
	}
	const unchanged = {isExact: !!nearest && nearest.distance < 1, remove: []};
	if (!nearest) return {...unchanged, leftOut: 'git has no version of it that the kept changes were made on'};

	const kept = keptThrough(batches, batches.length);
	const isKept = testOf(kept);
	const {held, blocked} = replay({start: nearest.recipe.start, end: track.length, isKept});
	const {base} = nearest;
	const target = mixOf(identity, content, held);
	const keptRenames = identity.changes.flat().filter(event => event.kind === 'removed' && isKept(event));
	const isLeft = (name: string) =>
		name === base.path || keptRenames.some(({line}) => line.text.endsWith(`:${name}`));
	const remove = (indexed?.names ?? []).filter(name => name !== target.path && isLeft(name));
	const isHalfKept = isWhole && track.slice(nearest.recipe.start).some(({id}) => (kept.get(id) ?? 'all') !== 'all');
	const leftOut = isHalfKept
		? 'a notebook is staged only once all of an edit to it is kept'
		: whyBlocked(blocked, content);
	const result = {...unchanged, remove, leftOut};
	const isSame = target.path === base.path && target.mode === base.mode && distance(target.lines, base.lines) === 0;
	// A mix that is only near may hold a kept line that the index does not.
	const absent = new Set(base.lines);
	for (const text of nearest.lines) absent.delete(text);
	const isKeptLine = ({events}: TracedLine) => events.some(event => event.kind === 'added' && isKept(event));
	if (content.lines.some(line => absent.has(line.text) && held.has(line) && isKeptLine(line)))
		return {...unchanged, leftOut: INSEPARABLE};
	if (target.path === undefined || isSame) return result;

	const bytesOf = ({lines}: typeof base) =>
		lines[0]?.startsWith(NOT_TEXT) ? load(lines[0].slice(NOT_TEXT.length)) : bytesOfLines(lines);
	const baseBytes = bytesOf(base);
	const targetBytes = bytesOf(target);
	if (!targetBytes) return {...unchanged, leftOut: 'the history does not have the version that you kept'};
	let bytes = targetBytes;
	if (!unchanged.isExact) {
		const merged = baseBytes && merge(baseBytes, nearest.bytes, targetBytes);
		if (merged?.kind !== 'merged') return {...unchanged, leftOut: INSEPARABLE};
		bytes = merged.bytes;
	}
	const mode = indexed && target.mode === base.mode ? indexed.mode : target.mode;
	return {...result, write: {path: target.path, mode, base64: bytes.toString('base64')}};
}
