/** Remembers which edits each batch of changes held, so that a server's result can be traced back to them. */

import type {FileDiff} from '../../model/diffs.js';
import type {Edit} from '../../model/edits.js';
import {pathsOf} from '../../model/edits.js';
import type {FoundOrigin, ProblemSite} from '../diagnostics/ledger.js';
import {cluesIn, type Suspect, weigher} from './evidence.js';

// After a burst of thousands of edits, only the latest are weighed, and a problem names fewer still.
const MOST_WEIGHED = 200;
const MOST_NAMED = 20;
// Diffs are read for a few edits that are checked together, not for a branch switch.
const MOST_READ = 12;
// A server that no recent edit concerned must not pin them all.
const MOST_KEPT = 10_000;

type Change = Suspect & {id: number; revision: number; isByOther: boolean; isRead?: boolean};

interface Sources {
	canAffect(server: string, changed: string, path: string): boolean;
	diff(editId: number): Promise<FileDiff | undefined>;
}

export class Suspects {
	#changes: Change[] = [];
	/** The latest few to each path. */
	readonly #byPath = new Map<string, Pick<Change, 'id' | 'revision'>[]>();
	/** For each server, the revisions at which its last two finished checks ended. */
	readonly #checked = new Map<string, {previous: number; latest: number}>();

	constructor(private readonly sources: Sources) {}

	/**
	 * `isOverlapping`: earlier edits are still being checked, so their results may come together with these.
	 * Returns the reading of their diffs, where results will have to be weighed.
	 */
	add(edits: readonly Edit[], revision: number, isOverlapping: boolean): Promise<unknown> | undefined {
		for (const edit of edits) {
			const {id, path, fromPath, kind} = edit;
			this.#changes.push({id, path, fromPath, kind, revision, isByOther: edit.author.kind === 'other'});
			for (const name of pathsOf(edit)) {
				this.#byPath.set(name, [...(this.#byPath.get(name)?.slice(-MOST_NAMED) ?? []), {id, revision}]);
			}
		}
		if (this.#changes.length > MOST_KEPT) this.#changes = this.#changes.slice(-MOST_KEPT);
		if (edits.length === 0 || edits.length > MOST_READ || (edits.length < 2 && !isOverlapping)) return undefined;
		const unread = this.#changes.slice(-MOST_READ).filter(change => !change.isRead);
		return Promise.all(
			unread.map(async change => {
				change.isRead = true;
				const diff = await this.sources.diff(change.id);
				change.clues = diff && cluesIn(diff);
			}),
		);
	}

	serverChecked(server: string, revision: number, liveServers: readonly string[]): void {
		const {latest = 0} = this.#checked.get(server) ?? {};
		if (revision > latest || !this.#checked.has(server))
			this.#checked.set(server, {previous: latest, latest: revision});
		const oldestNeeded = Math.min(...liveServers.map(id => this.#checked.get(id)?.previous ?? 0));
		this.#changes = this.#changes.filter(change => change.revision > oldestNeeded);
	}

	/** The latest edit to the file among the batches up to `revision`, or 0. */
	latestEditTo(path: string, revision: number): number {
		return this.#byPath.get(path)?.findLast(change => change.revision <= revision)?.id ?? 0;
	}

	firstEditAfter(path: string, revision: number): number | undefined {
		return this.#byPath.get(path)?.find(change => change.revision > revision)?.id;
	}

	/** Gives the way to find the origin of each problem that came or went in one result. */
	originFinder(server: string, path: string, revision: number): (site: ProblemSite) => FoundOrigin {
		let candidates: Change[] | undefined;
		let ids: number[] | undefined;
		return site => {
			candidates ??= this.#candidates(server, path, revision);
			ids ??= candidates.slice(0, MOST_NAMED).map(({id}) => id);
			const weights = candidates.length > 1 ? candidates.map(weigher(site)) : [0];
			const heaviest = Math.max(...weights);
			const likeliest = candidates.filter((_, index) => weights[index] === heaviest);
			const suspects = likeliest.slice(0, MOST_NAMED).map(({id}) => id);
			const isRestored = likeliest[0]?.kind === 'undo' || likeliest[0]?.kind === 'redo';
			return {
				editId: suspects[0] ?? null,
				suspects,
				isRestored,
				isByOther: likeliest[0]?.isByOther,
				candidates: ids,
			};
		};
	}

	/** The edits since the server's last check that could have changed its result: the file's own first, latest first. */
	#candidates(server: string, path: string, revision: number): Change[] {
		const {previous = 0, latest = 0} = this.#checked.get(server) ?? {};
		// A result for a revision that was already checked is a correction, or a late push, of that check.
		const since = revision > latest ? latest : previous;
		const canAffect = (changed: string) => this.sources.canAffect(server, changed, path);
		const own: Change[] = [];
		const others: Change[] = [];
		for (let index = this.#changes.length - 1; (this.#changes[index]?.revision ?? since) > since; index--) {
			const change = this.#changes[index] as Change;
			if (change.revision > revision) continue;
			if (change.path === path || change.fromPath === path) own.push(change);
			else if (others.length < MOST_WEIGHED && pathsOf(change).some(canAffect)) others.push(change);
		}
		return [...own.slice(0, MOST_WEIGHED), ...others];
	}
}
