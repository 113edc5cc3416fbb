/** Tells the files that a sparse checkout hides or shows from those that are deleted or created. */

import {join, relative} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {isIndexLocked} from '../../project/checkouts.js';
import {gitFolderOf, readGitFile} from '../../project/repository.js';
import {gitLine} from '../../project/run-git.js';
import {memoized} from '../../system/collections.js';
import {sha256} from '../state.js';
import type {Store} from '../store/store.js';

/** Undefined for a repository that has never been sparse. Git writes the second file first. */
function settingsOf(top: string): string | undefined {
	const texts = ['info/sparse-checkout', 'config.worktree'].map(name => readGitFile(join(gitFolderOf(top), name)));
	const [patterns, config = ''] = texts;
	return patterns !== undefined || /sparseCheckout/i.test(config) ? sha256(Buffer.from(texts.join())) : undefined;
}

/** By path, whether git keeps it off the disk. */
function indexOf(top: string): Map<string, boolean> {
	const entries = (gitLine(top, 'ls-files', '-t', '-z') ?? '').split('\0');
	return new Map(entries.map(entry => [entry.slice(2), entry.startsWith('S')]));
}

export class SparseCheckouts {
	/** By each sparse repository's top, relative to the project. The first is as of the last recording. */
	#recorded: Record<string, string>;
	#now: Record<string, string> = {};
	#indexOf = memoized(indexOf);
	#tops: readonly string[] = [];

	constructor(
		private readonly root: string,
		private readonly store: Store,
	) {
		this.#recorded = JSON.parse(store.fact('sparse') ?? '{}');
	}

	/** Gives whether the patterns of any have changed since the last recording. */
	look(tops: readonly string[]): boolean {
		this.#tops = tops;
		this.#now = {};
		this.#indexOf = memoized(indexOf);
		for (const top of tops) {
			const settings = settingsOf(top);
			if (settings) this.#now[relative(this.root, top)] = settings;
		}
		return !isDeepStrictEqual(this.#now, this.#recorded);
	}

	/** Git takes the files away before it writes the index that says why. */
	get isChanging(): boolean {
		return this.#tops.some(top => isIndexLocked(top) && settingsOf(top) !== undefined);
	}

	/** For a file that has gone. */
	hides(top: string, path: string): boolean {
		return relative(this.root, top) in this.#now && this.#entry(top, path) === true;
	}

	/** For a file that has come. */
	shows(top: string, path: string): boolean {
		const key = relative(this.root, top);
		return this.#now[key] !== this.#recorded[key] && this.#entry(top, path) !== undefined;
	}

	markRecorded(): void {
		if (!isDeepStrictEqual(this.#now, this.#recorded)) this.store.setFact('sparse', JSON.stringify(this.#now));
		this.#recorded = this.#now;
	}

	#entry(top: string, path: string): boolean | undefined {
		return this.#indexOf(top).get(relative(top, join(this.root, path)));
	}
}
