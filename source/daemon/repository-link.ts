/** A screen's links to the instances of all its repository's trees, which it finds as they come and go. */
import {existsSync} from 'node:fs';
import {isDeepStrictEqual} from 'node:util';
import type {RepositoryApi, RepositoryState, TreeActions, WorkingTree} from '../model/repository.js';
import {headLogKeyOf} from '../project/checkouts.js';
import {indexKeyOf} from '../project/git-index.js';
import {socketPath} from '../project/places.js';
import {repositoryTop} from '../project/repository.js';
import {remembered} from '../system/collections.js';
import {statOf} from '../system/stats.js';
import {type AgentRecord, readAgentRecords, recordsDir, sessionsIn} from './agent-records.js';
import type {Need} from './start.js';
import {TreeLink} from './tree-link.js';
import {branchOf, projectsOfRepository} from './trees.js';

const LOOK_EVERY_MS = 1000;

export class RepositoryLink implements RepositoryApi {
	readonly #links = new Map<string, TreeLink>();
	readonly #subscribers = new Set<() => void>();
	readonly #closing: Promise<unknown>[] = [];
	#places: Pick<WorkingTree, 'root' | 'branch' | 'gitKey'>[] = [];
	#state: RepositoryState = {trees: [], sessions: []};
	#records: {readAt: number; all: AgentRecord[]} = {readAt: 0, all: []};
	#timer: NodeJS.Timeout | undefined;

	constructor(
		private readonly root: string,
		private readonly need: Need,
	) {
		this.#places = [{root, branch: null}];
		this.#update();
	}

	readonly getState = (): RepositoryState => this.#state;

	readonly subscribe = (onChange: () => void): (() => void) => {
		this.#subscribers.add(onChange);
		return () => void this.#subscribers.delete(onChange);
	};

	readonly actionsOf = (root: string): TreeActions => this.#linkTo(root).actions;
	readonly watch = (root: string): void => this.#linkTo(root).watch();

	/** Rejects if its own tree cannot be watched. */
	run(): Promise<void> {
		const running = this.#linkTo(this.root).run();
		this.#look();
		this.#timer = setInterval(() => this.#look(), LOOK_EVERY_MS);
		return running;
	}

	async close(): Promise<void> {
		clearInterval(this.#timer);
		await Promise.all([...this.#closing, ...Array.from(this.#links.values(), link => link.close())]);
	}

	#linkTo(root: string): TreeLink {
		return remembered(this.#links, root, () => {
			return new TreeLink(root, this.need, {
				onChange: () => this.#update(),
				onNotice: ({cause, nextStep}) => this.#update({notice: {text: `${cause} ${nextStep}`}}),
			});
		});
	}

	#look(): void {
		const roots = projectsOfRepository(this.root);
		this.#places = roots.map(root => ({
			root,
			branch: branchOf(root),
			gitKey: [headLogKeyOf, indexKeyOf].map(keyOf => keyOf(repositoryTop(root) ?? root)).join(),
		}));
		for (const [root, link] of this.#links) {
			if (roots.includes(root)) continue;
			this.#links.delete(root);
			this.#closing.push(link.close());
		}
		const toTry = roots.filter(root => !this.#links.has(root) || existsSync(socketPath(root)));
		for (const link of toTry.map(root => this.#linkTo(root))) link.attachIfRunning();
		// A folder's time is coarse, so one that has only just changed is read once more.
		const changedAt = statOf(recordsDir())?.mtimeMs ?? 0;
		if (changedAt > this.#records.readAt - LOOK_EVERY_MS)
			this.#records = {readAt: Date.now(), all: readAgentRecords()};
		const sessions = sessionsIn(roots, this.#records.all);
		this.#update(isDeepStrictEqual(sessions, this.#state.sessions) ? {} : {sessions});
	}

	#update(change: Partial<RepositoryState> = {}): void {
		const before = this.#state.trees;
		const trees = this.#places.map(({root, branch, gitKey}, index): WorkingTree => {
			const {model, error} = this.#linkTo(root);
			const old = before[index];
			const isSame = old?.model === model && old.branch === branch && old.gitKey === gitKey;
			return isSame ? old : {root, branch, gitKey, model, isWatched: !error};
		});
		const isSame = trees.length === before.length && trees.every((tree, index) => tree === before[index]);
		if (isSame && Object.keys(change).length === 0) return;
		this.#state = {...this.#state, ...change, trees: isSame ? before : trees};
		for (const onChange of this.#subscribers) onChange();
	}
}
