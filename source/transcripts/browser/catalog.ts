/** Keeps the list of sessions up to date, and outlines those on screen. Invariant: only real changes are sent. */
import {mainAgentOf, type SessionEntry, type TranscriptRef} from '../../model/sessions.js';
import type {BrowserEvent} from '../../model/transcript-browser.js';
import {unlessFailing} from '../client-reader.js';
import {batched, yieldIfDue} from '../files/pace.js';
import type {ClientReader} from '../reader.js';

const FIRST_SCREEN = 24;
const LARGE_BYTES = 4 * 1024 * 1024;

/** Sessions are known by their keys. */
export class Catalog {
	readonly #entries = new Map<string, SessionEntry>();
	/** Sessions that have changed, with the time of the latest change. */
	readonly #touched = new Map<string, {reader: ClientReader; writtenAt: number}>();
	readonly #refreshSoon = batched(50, () => this.#refresh());
	readonly #sendSoon = batched(50, () => this.#send());
	readonly #scanSoon = batched(10, () => this.#scan());
	readonly #unsent = new Set<string>();
	/** The sessions on screen, and whether each one's outline is up to date. */
	#wanted = new Map<string, boolean>();
	#listings = 0;
	#isAll = false;

	constructor(
		readonly readers: readonly ClientReader[],
		readonly emit: (event: BrowserEvent) => void,
		/** A session that is not listed may still be open. */
		readonly openRef: () => TranscriptRef | undefined,
	) {}

	async list(isAll: boolean): Promise<void> {
		this.#isAll ||= isAll;
		this.#listings++;
		await Promise.all(this.readers.map(reader => this.#listOf(reader, isAll)));
		this.#listings--;
		this.#send(true);
	}

	want(keys: string[]): void {
		this.#wanted = new Map(keys.map(key => [key, this.#wanted.get(key) ?? false]));
		this.#scanSoon();
	}

	/** A session may have come, changed or gone. */
	touch(reader: ClientReader, key: string, writtenAt: number): void {
		this.#touched.set(key, {reader, writtenAt: Math.max(writtenAt, this.#touched.get(key)?.writtenAt ?? 0)});
		this.#refreshSoon();
	}

	/** Has a session outlined again, if it is on screen. */
	outdate(key: string): void {
		if (this.#wanted.has(key)) this.#wanted.set(key, false);
		this.#scanSoon();
	}

	async #listOf(reader: ClientReader, isAll: boolean): Promise<void> {
		let count = 0;
		for await (const entry of reader.sessions(isAll)) {
			this.#store(entry.sessionKey, entry);
			count++;
			if (count === FIRST_SCREEN) this.#send();
		}
	}

	async #refresh(): Promise<void> {
		for (const [key, {reader, writtenAt}] of [...this.#touched]) {
			this.#touched.delete(key);
			const entry = await unlessFailing(reader, reader.session(key, this.#isAll));
			this.#store(key, entry && {...entry, writtenAt: Math.max(entry.writtenAt, writtenAt)});
			// The client's sessions can be read again, so the entry that said otherwise goes.
			if (entry) this.#store(reader.name, undefined);
			this.outdate(key);
			await yieldIfDue();
		}
		this.#send();
	}

	#store(key: string, found: SessionEntry | undefined): void {
		const previous = this.#entries.get(key);
		const entry = found && {...found, writtenAt: Math.max(found.writtenAt, previous?.writtenAt ?? 0)};
		if (JSON.stringify(entry) === JSON.stringify(previous)) return;
		if (entry) this.#entries.set(key, entry);
		else this.#entries.delete(key);
		this.#unsent.add(key);
		this.#sendSoon();
	}

	#send(evenIfEmpty = false): void {
		if (this.#unsent.size === 0 && !evenIfEmpty) return;
		const keys = [...this.#unsent];
		this.#unsent.clear();
		const changed = keys.map(key => this.#entries.get(key)).filter(entry => entry !== undefined);
		const removed = keys.filter(key => !this.#entries.has(key));
		this.emit({kind: 'sessions', changed, removed, isListed: this.#listings === 0});
	}

	/** From the top of the screen down, but a large session does not keep smaller ones waiting. */
	async #scan(): Promise<void> {
		const sizeOf = (key: string) => Math.max(LARGE_BYTES, this.#entries.get(key)?.bytes ?? 0);
		const due = [...this.#wanted.keys()].filter(key => !this.#wanted.get(key));
		for (const key of due.sort((a, b) => sizeOf(a) - sizeOf(b))) {
			if (this.#wanted.has(key)) await this.#outline(key);
		}
	}

	async #outline(sessionKey: string): Promise<void> {
		const ref = this.#entries.get(sessionKey) ?? this.openRef();
		const reader = this.readers.find(each => each.name === ref?.client);
		if (!reader || ref?.sessionKey !== sessionKey) return;
		this.#wanted.set(sessionKey, true);
		// Once it has left the screen, the outline may be of a part only, even if the session comes back.
		let isDropped = false;
		const isUnwanted = () => {
			isDropped ||= !this.#wanted.has(sessionKey);
			return isDropped;
		};
		const outline = await unlessFailing(reader, reader.outline(mainAgentOf(ref), isUnwanted));
		if (outline && !isUnwanted()) this.emit({kind: 'outline', sessionKey, outline});
	}
}
