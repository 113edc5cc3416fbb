/** Keeps the list of sessions true to the disk, and scans those on screen. Invariant: it only tells of real changes. */
import {dirname} from 'node:path';
import {isWithin} from '../../system/paths.js';
import {statOf} from '../../system/stats.js';
import {HomeWatch, WATCHED_SESSIONS} from '../../agents/claude-code/transcripts/sessions/home-watch.js';
import {batched, yieldIfDue} from '../files/pace.js';
import type {IndexCache} from '../../agents/claude-code/transcripts/indexing/index-cache.js';
import type {SessionEntry, SessionFinder} from '../../agents/claude-code/transcripts/sessions/entries.js';
import {outlineOf} from '../../agents/claude-code/transcripts/sessions/outline.js';
import type {BrowserEvent} from '../../model/transcript-browser.js';

const FIRST_SCREEN = 24;
const LARGE_BYTES = 4 * 1024 * 1024;

export class Catalog {
	readonly #entries = new Map<string, SessionEntry>();
	/** Sessions whose files have changed, with the time of the latest change. */
	readonly #touched = new Map<string, number>();
	readonly #refreshSoon = batched(50, () => this.#refresh());
	readonly #sendSoon = batched(50, () => this.#send());
	readonly #scanSoon = batched(10, () => this.#scan());
	readonly #unsent = new Set<string>();
	/** The sessions on screen, and whether each one's outline is up to date. */
	#wanted = new Map<string, boolean>();
	#watch: HomeWatch | undefined;
	#listings = 0;
	#isAll = false;

	constructor(
		readonly finder: SessionFinder,
		readonly indexes: IndexCache,
		readonly emit: (event: BrowserEvent) => void,
	) {}

	async list(isAll: boolean): Promise<void> {
		this.#watch ??= new HomeWatch(this.finder.home, this.finder.root, path => this.touch(path));
		this.#isAll ||= isAll;
		this.#listings++;
		let count = 0;
		for await (const entry of this.finder.entries(isAll)) {
			this.#store(entry.path, entry);
			count++;
			if (count <= WATCHED_SESSIONS / 2) this.#watch.watchSession(entry.path);
			if (count === FIRST_SCREEN) this.#send();
		}
		this.#listings--;
		this.#send(true);
	}

	want(paths: string[]): void {
		this.#wanted = new Map(paths.map(path => [path, this.#wanted.get(path) ?? false]));
		this.#scanSoon();
	}

	/** A file or a folder may have changed. */
	touch(path: string): void {
		const {home} = this.finder;
		home.forget(path);
		const session = home.sessionOf(path);
		const writtenAt = Math.max(statOf(path)?.mtimeMs ?? 0, this.#touched.get(session) ?? 0);
		if (session.endsWith('.jsonl') || this.#wanted.has(session)) this.#touched.set(session, writtenAt);
		else {
			const isIn = (each: string) => isWithin(path, each) || each === `${path}.jsonl`;
			for (const each of this.#entries.keys()) if (isIn(each)) this.#touched.set(each, 0);
		}
		this.#refreshSoon();
	}

	async #refresh(): Promise<void> {
		for (const [path, writtenAt] of [...this.#touched]) {
			this.#touched.delete(path);
			if (this.#wanted.has(path)) this.#wanted.set(path, false);
			if (dirname(dirname(path)) !== this.finder.home.projects) continue;
			const entry = await this.finder.entry(path, this.#isAll);
			// Its first subagent may have begun before the watch did.
			const isNewlyWatched = entry ? this.#watch?.watchSession(path) : false;
			if (isNewlyWatched) this.touch(path);
			this.#store(path, entry && {...entry, writtenAt: Math.max(entry.writtenAt, writtenAt)});
			await yieldIfDue();
		}
		this.#send();
		this.#scanSoon();
	}

	#store(path: string, found: SessionEntry | undefined): void {
		const previous = this.#entries.get(path);
		const entry = found && {...found, writtenAt: Math.max(found.writtenAt, previous?.writtenAt ?? 0)};
		if (JSON.stringify(entry) === JSON.stringify(previous)) return;
		if (entry) this.#entries.set(path, entry);
		else this.#entries.delete(path);
		this.#unsent.add(path);
		this.#sendSoon();
	}

	#send(evenIfEmpty = false): void {
		if (this.#unsent.size === 0 && !evenIfEmpty) return;
		const paths = [...this.#unsent];
		this.#unsent.clear();
		const changed = paths.flatMap(path => this.#entries.get(path) ?? []);
		const removed = paths.filter(path => !this.#entries.has(path));
		this.emit({kind: 'sessions', changed, removed, isListed: this.#listings === 0});
	}

	/** From the top of the screen down, but a large session does not keep smaller ones waiting. */
	async #scan(): Promise<void> {
		const sizeOf = (path: string) => Math.max(LARGE_BYTES, this.#entries.get(path)?.bytes ?? 0);
		const due = [...this.#wanted.keys()].filter(path => !this.#wanted.get(path));
		for (const path of due.sort((a, b) => sizeOf(a) - sizeOf(b))) {
			if (!this.#wanted.has(path)) continue;
			this.#wanted.set(path, true);
			let isDropped = false;
			const isUnwanted = () => {
				isDropped ||= !this.#wanted.has(path);
				return isDropped;
			};
			const outline = await outlineOf(this.finder.home, this.indexes, path, isUnwanted);
			if (!isUnwanted()) this.emit({kind: 'outline', path, outline});
		}
	}
}
