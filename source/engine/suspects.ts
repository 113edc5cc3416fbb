/** Remembers which edits each batch of changes held, so that a server's result can be traced back to them. */
import type {Origin} from '../diagnostics/ledger.js';
import type {Edit} from '../history/types.js';
import {pathsOf} from './timeline.js';

// A problem after a burst of thousands of edits names the latest few.
const MOST_SUSPECTS = 20;

type Change = Pick<Edit, 'id' | 'path' | 'fromPath'> & {revision: number};

export class Suspects {
	#changes: Change[] = [];
	readonly #byPath = new Map<string, Change[]>();
	/** For each server, the revisions at which its last two finished checks ended. */
	readonly #checked = new Map<string, {previous: number; latest: number}>();

	constructor(private readonly canAffect: (server: string, changed: string, path: string) => boolean) {}

	add(edits: readonly Edit[], revision: number): void {
		for (const {id, path, fromPath} of edits) {
			const change = {id, path, fromPath, revision};
			this.#changes.push(change);
			for (const name of pathsOf(change)) {
				this.#byPath.set(name, [...(this.#byPath.get(name)?.slice(-MOST_SUSPECTS) ?? []), change]);
			}
		}
	}

	serverChecked(server: string, revision: number, liveServers: readonly string[]): void {
		const {latest = 0} = this.#checked.get(server) ?? {};
		if (revision > latest || !this.#checked.has(server))
			this.#checked.set(server, {previous: latest, latest: revision});
		const oldestNeeded = Math.min(...liveServers.map(id => this.#checked.get(id)?.previous ?? 0));
		// A server that no recent edit concerned must not pin them all.
		this.#changes = this.#changes.filter(change => change.revision > oldestNeeded).slice(-10_000);
	}

	/** The latest edit to the file among the batches up to `revision`, or 0. */
	latestEditTo(path: string, revision: number): number {
		return this.#byPath.get(path)?.findLast(change => change.revision <= revision)?.id ?? 0;
	}

	/** The edits since the server's last check that could have changed its result for the file. */
	originOf(server: string, path: string, revision: number): Origin {
		const {previous = 0, latest = 0} = this.#checked.get(server) ?? {};
		// A result for a revision that was already checked is a correction, or a late push, of that check.
		const since = revision > latest ? latest : previous;
		const isInRound = (change: Change) => change.revision > since && change.revision <= revision;
		const suspects = new Set(this.#byPath.get(path)?.filter(isInRound).reverse());
		for (let index = this.#changes.length - 1; index >= 0 && suspects.size < MOST_SUSPECTS; index--) {
			const change = this.#changes[index] as Change;
			if (change.revision <= since) break;

			if (isInRound(change) && pathsOf(change).some(name => this.canAffect(server, name, path)))
				suspects.add(change);
		}
		const ids = [...suspects].map(change => change.id);
		return {editId: ids[0] ?? null, suspects: ids};
	}
}
