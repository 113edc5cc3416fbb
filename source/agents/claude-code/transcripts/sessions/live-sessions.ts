/** Lists sessions, and while it is watching tells which of them a change on disk belongs to. */
import {dirname} from 'node:path';
import type {SessionEntry} from '../../../../model/sessions.js';
import {isWithin} from '../../../../system/paths.js';
import {statOf} from '../../../../system/stats.js';
import type {SessionFinder} from './entries.js';
import {HomeWatch, WATCHED_SESSIONS} from './home-watch.js';

export class LiveSessions {
	#watch: HomeWatch | undefined;
	#onChange = (_sessionPath: string, _writtenAt: number) => {};
	/** The sessions that have been given out, for when a whole folder goes. */
	readonly #known = new Set<string>();

	constructor(readonly finder: SessionFinder) {}

	async *list(isAll: boolean): AsyncGenerator<SessionEntry> {
		let count = 0;
		for await (const entry of this.finder.entries(isAll)) {
			this.#known.add(entry.path);
			count++;
			if (count <= WATCHED_SESSIONS / 2) this.#watch?.watchSession(entry.path);
			yield entry;
		}
	}

	async entry(path: string, isAll: boolean): Promise<SessionEntry | undefined> {
		const entry = await this.finder.entry(path, isAll);
		if (!entry) return undefined;
		this.#known.add(path);
		// The session's first subagent may have begun before the watch did.
		const isNewlyWatched = this.#watch?.watchSession(path);
		if (isNewlyWatched) this.#report(path);
		return entry;
	}

	watch(onChange: (sessionPath: string, writtenAt: number) => void): () => void {
		const {home, scope} = this.finder;
		const watch = new HomeWatch(home, scope.root, path => this.#report(path));
		this.#watch = watch;
		this.#onChange = onChange;
		return () => {
			this.#watch = undefined;
			watch.folders.stop();
		};
	}

	/** Returns the way to stop, if it is watching. */
	follow(path: string, onChange: () => void): (() => void) | undefined {
		return this.#watch?.folders.follow(path, () => {
			onChange();
			this.#report(path);
		});
	}

	#report(path: string): void {
		const {home} = this.finder;
		home.forget(path);
		const session = home.sessionOf(path);
		const isListable = session.endsWith('.jsonl') && dirname(dirname(session)) === home.projects;
		if (isListable) this.#onChange(session, statOf(path)?.mtimeMs ?? 0);
		else for (const known of this.#known) if (known !== path && isWithin(path, known)) this.#onChange(known, 0);
	}
}
