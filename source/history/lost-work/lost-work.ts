/** Finds the uncommitted work of others that one call has discarded, and that git cannot give back. */
import {join, relative} from 'node:path';
import type {LostWork} from '../../model/concerns.js';
import {pathsOf} from '../../model/edits.js';
import {type AgentScope, isInScope} from '../../model/scope.js';
import {Checkouts} from '../../project/checkouts.js';
import {filteredPaths, recentCommits, stashCommits, versionsIn} from '../../project/held-versions.js';
import {addNew, groupBy, memoized} from '../../system/collections.js';
import {isGenerated} from '../review/generated.js';
import {lastStep, tracksOf} from '../review/tracks.js';
import {ABSENT, hashOf, type State} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Store} from '../store/store.js';
import {type Loss, lossIn, type ReplacedFile} from './discarded.js';
import {isSameText, workLines} from './work-lines.js';

/** How many of a file's earlier edits, and of the turn's other files, are read. */
const MOST_READ = 200;

interface Candidate {
	entry: LogEntry;
	state: State;
	/** The file's earlier edits, oldest first, and the names that it has had. */
	earlier: LogEntry[];
	names: string[];
	file: ReplacedFile;
}

function earlierEdits({log}: Store, path: string, beforeId: number): LogEntry[] {
	const own = log.touching(path).filter(({id}) => id < beforeId);
	const arrival = own.findLast(entry => entry.path === path && entry.fromPath !== undefined);
	const underFormerName = arrival?.fromPath ? log.touching(arrival.fromPath).filter(({id}) => id < arrival.id) : [];
	return [...underFormerName, ...own.filter(({id}) => id >= (arrival?.id ?? 0))].slice(-MOST_READ);
}

/** What an agent has only put back, as from a stash, is not its own. */
function firstWrittenByAgents(edits: readonly LogEntry[], linesOf: (state: State) => Set<string>): Set<string> {
	const seen = new Set(linesOf(edits[0]?.before ?? ABSENT));
	const written = new Set<string>();
	for (const {after, author} of edits)
		for (const line of linesOf(after)) if (addNew(seen, line) && author.kind === 'agent') written.add(line);
	return written;
}

function candidatesOf(
	store: Store,
	entries: readonly LogEntry[],
	turn: AgentScope,
	turnPaths: string[],
): Candidate[] {
	const {blobs, files, busy, log} = store;
	const linesOf = memoized((state: State) => workLines(blobs.load(state)));
	const addedBy = (edits: readonly LogEntry[]) =>
		new Set(edits.flatMap(({before, after}) => [...linesOf(after)].filter(line => !linesOf(before).has(line))));
	const linesNow = memoized((path: string) => linesOf(files.get(path)?.state ?? ABSENT));
	const otherPaths = turnPaths.slice(-MOST_READ);

	const candidates: Candidate[] = [];
	for (const track of tracksOf(entries).values()) {
		const [{id, path, fromPath = path, before: state}] = track;
		const last = lastStep(track);
		const before = blobs.load(state);
		const after = blobs.load(last.after);
		const entry = log.get(last.id);
		const isUnreadable = !after && last.after !== ABSENT;
		if (!entry || !before || isUnreadable || hashOf(state) === hashOf(last.after) || busy.has(path)) continue;
		if (isGenerated(path, before.toString('latin1', 0, 3000).split('\n'))) continue;

		const earlier = earlierEdits(store, fromPath, id);
		const firstOwn = earlier.find(edit => isInScope(edit, turn));
		const byOthersSince = addedBy(
			earlier.filter(edit => firstOwn && edit.id > firstOwn.id && !isInScope(edit, turn)),
		);
		const isOthers = (line: string) => byOthersSince.has(line) || linesOf(firstOwn?.before ?? state).has(line);
		const file: ReplacedFile = {
			before,
			after,
			othersLines: firstOwn && new Set([...linesOf(state)].filter(isOthers)),
			agentsLines: () => firstWrittenByAgents(earlier, linesOf),
			isLastByAgent: earlier.at(-1)?.author.kind === 'agent',
			isElsewhere: line => otherPaths.some(other => other !== last.path && linesNow(other).has(line)),
		};
		const names = [...new Set([fromPath, ...earlier.flatMap(pathsOf)])];
		// Where the turn has only changed its own lines, git need not be asked.
		const keepsOthers = file.othersLines && [...file.othersLines].every(line => linesOf(last.after).has(line));
		if (!keepsOthers) candidates.push({entry, state, earlier, names, file});
	}
	return candidates;
}

/** Where git cannot say what is committed, the oldest version on record stands for that. */
function lossWithoutGit({blobs}: Store, {earlier, state, file}: Candidate): Loss | undefined {
	const oldest = blobs.load(earlier[0]?.before ?? state);
	return lossIn(file, oldest ? [oldest] : []);
}

type Found = {candidate: Candidate; loss: Loss | undefined; isStashed: boolean};

function lossesIn(store: Store, root: string, top: string, candidates: Candidate[]): Found[] {
	const inGit = (path: string) => relative(top, join(root, path));
	const held = new Map(candidates.map(candidate => [candidate, [] as Buffer[]]));
	/** Gives those that are still lost once these commits are counted too. */
	function lostDespite(commits: string[], some: Candidate[]): Candidate[] {
		const versions = versionsIn(top, commits, some.flatMap(({names}) => names).map(inGit));
		for (const each of some) held.get(each)?.push(...each.names.flatMap(name => versions.get(inGit(name)) ?? []));
		return some.filter(lossOf);
	}
	const lossOf = (candidate: Candidate) => lossIn(candidate.file, held.get(candidate) ?? []);

	// Most calls end here, after one question to git.
	const left = candidates[0]?.entry.fromCheckout?.commit;
	const suspect = lostDespite([...(left ? [left] : []), 'HEAD', ''], candidates);
	if (suspect.length === 0) return [];
	const lost = lostDespite(recentCommits(top), suspect);
	const losses = new Map(lost.map(candidate => [candidate, lossOf(candidate)]));
	const unstashed = new Set(lostDespite(stashCommits(top), lost));
	const filtered = filteredPaths(
		top,
		lost.map(({entry}) => inGit(entry.path)),
	);
	return lost.map(candidate => {
		if (!filtered.has(inGit(candidate.entry.path)))
			return {candidate, loss: losses.get(candidate), isStashed: !unstashed.has(candidate)};
		return {candidate, loss: lossWithoutGit(store, candidate), isStashed: false};
	});
}

/** `entries` are those of one call, and `turnPaths` all the files that its turn has changed. */
export function findLostWork(
	store: Store,
	root: string,
	entries: readonly LogEntry[],
	turn: AgentScope,
	turnPaths: string[],
): {editId: number; cause: LostWork}[] {
	const checkouts = new Checkouts(root);
	const copies = new Set(turnPaths.map(path => store.files.get(path)?.state ?? ABSENT).map(hashOf));
	const candidates = candidatesOf(store, entries, turn, turnPaths).filter(({state}) => !copies.has(hashOf(state)));
	const found = [...groupBy(candidates, ({entry}) => checkouts.topOf(entry.path))].flatMap(
		([top, own]): Found[] => {
			if (top !== undefined) return lossesIn(store, root, top, own);
			return own.map(candidate => ({candidate, loss: lossWithoutGit(store, candidate), isStashed: false}));
		},
	);
	return found.flatMap(({candidate: {entry, state}, loss, isStashed}) =>
		loss ? {editId: entry.id, cause: {kind: 'work-lost', ...loss, state, isStashed}} : [],
	);
}

/** For each version, whether a stash or a recent commit still holds it. */
export function stillInGit(store: Store, root: string, files: readonly {path: string; state: State}[]): boolean[] {
	const checkouts = new Checkouts(root);
	const versionsBy = memoized((top: string) => {
		const own = files.filter(({path}) => checkouts.topOf(path) === top);
		return versionsIn(
			top,
			[...stashCommits(top), ...recentCommits(top)],
			own.map(({path}) => relative(top, join(root, path))),
		);
	});
	return files.map(({path, state}) => {
		const top = checkouts.topOf(path);
		const bytes = store.blobs.load(state);
		if (top === undefined || !bytes) return true;
		return !!versionsBy(top)
			.get(relative(top, join(root, path)))
			?.some(version => isSameText(version, bytes));
	});
}
