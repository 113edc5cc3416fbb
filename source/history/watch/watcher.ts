/**
 * Says which files have changed, in batches, once they are still or when asked. It reads no file's content.
 * Invariant: a batch comes with the scope that it was seen under, and holds every file that this scope let in.
 */

import {Alarm} from '../../system/alarm.js';
import type {ErrorMessage} from '../../system/errors.js';
import {nameOf, parentOf} from '../../system/paths.js';
import {gitFailed} from './errors.js';
import {scanProject} from './list-files.js';
import {isNeverStill, Pending, type Waiting} from './pending.js';
import type {Scanner} from './scanner.js';
import {coverageOf, type Scope} from './scope.js';
import {survey} from './survey.js';
import {Sweeper} from './sweeper.js';
import type {Tree} from './tree.js';
import type {FileChange, NoticeTimes, TreeOptions} from './types.js';

export interface NoticedChange {
	path: string;
	notice: NoticeTimes;
	/** What servers should hear. Missing when the file only left the tree, or when only its bytes can tell. */
	change: FileChange | undefined;
	/** It is still there, but no longer followed. */
	hasLeft: boolean;
	/** It has been written to again and again, with no pause. */
	isNeverStill: boolean;
}

/** Files that fall due close together share a batch. */
const BATCH_PAUSE_MS = 15;
const UNSETTLED_PAUSE_MS = 100;

interface WatcherOptions extends TreeOptions {
	storeDir: string;
	/** While this holds, a batch that nobody has asked for waits. */
	isUnsettled?(): boolean;
}

function noticeOf(waiting: Waiting): NoticedChange {
	const {path, notice, existed, difference, file} = waiting;
	const hasLeft = difference === 'left';
	const kind = difference === 'gone' ? 'deleted' : existed ? 'changed' : 'created';
	const isNoNews = hasLeft || (difference === 'suspect' && file.tracked);
	const change: FileChange | undefined = isNoNews ? undefined : {path, kind};
	return {path, notice, change, hasLeft, isNeverStill: isNeverStill(waiting)};
}

export class TreeWatcher {
	readonly scanner: Scanner;
	readonly tree: Tree;
	#surveyed: ReturnType<typeof survey>;
	readonly #pending = new Pending(() => this.sweptAt);
	readonly #sweeper: Sweeper;
	readonly #alarm = new Alarm(() => this.#releaseDue());

	#running = false;

	/** Lists the tree. `onBatch` is also called, perhaps with nothing, after each periodic sweep. */
	constructor(
		private readonly options: WatcherOptions,
		private readonly onBatch: (noticed: NoticedChange[], afterSweep: boolean) => void,
	) {
		this.scanner = scanProject(options);
		this.tree = this.scanner.tree;
		this.#surveyed = survey(this.tree, options);
		this.#sweeper = new Sweeper(options.root, this.scanner, () => this.#releaseDue(true));
		this.tree.listener = (path, difference, file, hardLinked) => {
			this.#wake(this.#pending.add(path, difference, file));
			if (difference === 'suspect') return;
			this.#sweeper.differences++;
			// The file's other names have changed with it, and get no event.
			if (hardLinked) this.#sweeper.sweepSoon();
		};
	}

	/** The same object for as long as the scope is the same. */
	get scope(): Scope {
		return this.#surveyed.scope;
	}

	get sweptAt(): number {
		return this.#sweeper.sweptAt;
	}

	get errors(): ErrorMessage[] {
		const {failure} = this.#sweeper;
		const [ofGit] = [...this.scanner.git.failures].filter(([folder]) => this.tree.folder(folder)?.repository);
		return [failure, ofGit && gitFailed(...ofGit), ...this.#surveyed.errors].filter(error => !!error);
	}

	start(): void {
		this.#running = true;
		this.#sweeper.start();
		this.#wake(this.#pending.nextDueAt());
	}

	/** Has a file of the first listing wait like a new one, if it looks like part of a save that is under way. */
	holdIfTemporary(path: string): boolean {
		return this.#pending.hold(path, this.tree.file(path));
	}

	/** Sweeps, and gives all that differs without waiting for it to be still. */
	catchUp(): NoticedChange[] {
		this.#sweeper.sweep();
		return this.#release(() => this.#pending.unheld());
	}

	async stop(): Promise<void> {
		this.#running = false;
		this.#alarm.clear();
		await this.#sweeper.stop();
	}

	#wake(time: number): void {
		if (this.#running) this.#alarm.setFor(Math.max(time, performance.now()) + BATCH_PAUSE_MS);
	}

	#releaseDue(afterSweep = false): void {
		const now = performance.now();
		if (this.options.isUnsettled?.()) {
			this.#wake(now + UNSETTLED_PAUSE_MS);
			return;
		}
		// Events may be late or lost, so a file is still only if a last look says so.
		for (const {path} of this.#pending.due(now)) this.scanner.look(path);
		const noticed = this.#release(() => this.#pending.due(now));
		this.onBatch(noticed, afterSweep);
	}

	#release(choose: () => Waiting[]): NoticedChange[] {
		const chosen = new Set(choose());
		for (const {path} of chosen) if (nameOf(path) === '.gitignore') this.scanner.reloadRules(parentOf(path));
		this.scanner.reloadGitFacts();
		if (this.tree.scopeVersion !== this.#surveyed.scopeVersion) {
			const whyUntracked = coverageOf(this.scope);
			for (const waiting of choose()) chosen.add(waiting);
			for (const waiting of this.#pending.all())
				if (waiting.file.tracked && whyUntracked(waiting.path)) chosen.add(waiting);
			this.#surveyed = survey(this.tree, this.options);
			// Folders may have come into view that have no watch yet.
			this.#sweeper.sweepSoon();
		}
		this.#pending.remove(chosen);
		this.#wake(this.#pending.nextDueAt());
		return [...chosen].map(noticeOf);
	}
}
