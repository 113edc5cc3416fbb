/** A client's listings by session, kept true while someone watches. */
import {isDeepStrictEqual} from 'node:util';
import {groupBy} from '../../system/collections.js';
import {isWithin} from '../../system/paths.js';
import {batched} from '../files/pace.js';
import {whyUnreadable} from '../read-errors.js';
import type {ChangeListener, Listing} from './listing.js';

export interface ListingSource {
	place: string;
	/** Every project's. With `changed`, nothing but those paths has changed since the last time. */
	list(changed?: ReadonlySet<string>): Listing[] | Promise<Listing[]>;
	/** The transcript in that file, wherever it lies, if it is this client's. */
	listingAt?(path: string): Listing | undefined;
	/** Returns the way to stop. */
	watch(onChange: ChangeListener): () => void;
}

const areSame = (some: Listing[] = [], others: Listing[] = []): boolean =>
	some.length === others.length &&
	some.every((listing, at) => listing === others[at] || isDeepStrictEqual(listing, others[at]));

/** A session is known by its id, or by its path if it was named from outside the client's folder. */
export class SessionListings {
	#byId = new Map<string, Listing[]>();
	readonly #outside = new Set<string>();
	/** Undefined when anything may have changed. */
	#changed: Set<string> | undefined;
	#isListed = false;
	#latest: Promise<void> | undefined;
	readonly #watchers = new Set<(id: string) => void>();
	#stopWatching: (() => void) | undefined;

	constructor(readonly source: ListingSource) {}

	get ids(): string[] {
		return [...this.#byId.keys()];
	}

	get(id: string): Listing[] {
		if (!this.#outside.has(id)) return this.#byId.get(id) ?? [];
		const listing = this.source.listingAt?.(id);
		return listing ? [{...listing, agent: undefined}] : [];
	}

	/** One at a time, so that an older listing never replaces a newer one. */
	relist(isThorough: boolean): Promise<void> {
		const run = () => this.#list(isThorough);
		this.#latest = (this.#latest ?? Promise.resolve()).then(run, run);
		return this.#latest;
	}

	async listOnce(id: string): Promise<void> {
		if (!this.#outside.has(id)) await (this.#latest ?? this.relist(true)).catch(() => this.relist(true));
	}

	/** Reads no other file, unless this one is a subagent's. */
	async at(path: string): Promise<{id: string; listing: Listing} | undefined> {
		const listing = this.source.listingAt?.(path);
		if (!listing) return undefined;
		const isInside = isWithin(this.source.place, path);
		if (isInside && listing.agent) {
			await this.relist(true);
			const listed = [...this.#byId.values()].flat().find(each => each.path === path);
			if (listed) return {id: listed.sessionId, listing: listed};
		} else if (isInside) {
			if (!this.#byId.has(listing.sessionId)) this.#byId.set(listing.sessionId, [listing]);
			return {id: listing.sessionId, listing};
		}
		this.#outside.add(path);
		return {id: path, listing: {...listing, agent: undefined}};
	}

	watch(onChange: (id: string) => void): () => void {
		const lookSoon = batched(50, async () => {
			if (this.#watchers.size === 0) return;
			// A listing that fails in mid-write is made good by the change that ends the write.
			await this.relist(false).catch(error => void whyUnreadable(this.source.place, error));
		});
		if (this.#watchers.size === 0) {
			this.#changed = undefined;
			this.#stopWatching = this.source.watch(path => {
				if (path) this.#changed?.add(path);
				else this.#changed = undefined;
				lookSoon();
			});
		}
		this.#watchers.add(onChange);
		return () => {
			if (this.#watchers.delete(onChange) && this.#watchers.size === 0) this.#stopWatching?.();
		};
	}

	async #list(isThorough: boolean): Promise<void> {
		const changed = isThorough || this.#watchers.size === 0 ? undefined : this.#changed;
		if (changed?.size === 0) return;
		this.#changed = new Set();
		const before = this.#byId;
		const wasListed = this.#isListed || !isThorough;
		this.#isListed = true;
		try {
			this.#byId = groupBy(await this.source.list(changed), listing => listing.sessionId);
		} catch (error) {
			this.#changed = undefined;
			throw error;
		}
		// Whoever asked for the first listing gets all of it anyway.
		if (!wasListed) return;
		const tell = (id: string) => this.#watchers.forEach(onChange => void onChange(id));
		for (const [id, listings] of this.#byId) if (!areSame(before.get(id), listings)) tell(id);
		for (const id of before.keys()) if (!this.#byId.has(id)) tell(id);
	}
}
