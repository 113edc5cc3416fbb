/** What the store says is tracked, asked in the ways that recording and undoing need. */

import type {UndoContext} from '../undo/draft.js';
import {GitRules, outerGitignores} from '../watch/git-facts.js';
import type {Coverage, Scope} from '../watch/scope.js';
import {coverageOf, gitIgnoringOf} from '../watch/scope.js';
import type {RecorderOptions} from './types.js';

type Tracking = Pick<UndoContext, 'isTracked' | 'whyUntracked' | 'trackingWith'>;

const NOTHING_TRACKED: Scope = {include: [], exclude: [], gitignores: [], unseen: [''], outer: []};

export class SavedScope {
	readonly isOfFormat1: boolean;
	readonly #scope: Scope;
	#recorded: Coverage | undefined;
	#present: Scope | undefined;
	#tracking: Tracking | undefined;

	/** `text` is undefined until a first snapshot has been completed. `named` are ignored files that a call has named. */
	constructor(
		readonly text: string | undefined,
		readonly named: Set<string>,
		private readonly options: RecorderOptions,
	) {
		this.#scope = text === undefined ? NOTHING_TRACKED : JSON.parse(text);
		this.isOfFormat1 = this.#scope.outer === undefined;
	}

	/** Whether a file at this path would have been recorded. */
	readonly covered = (path: string): boolean => {
		this.#recorded ??= this.#coverageOf(this.#scope);
		return this.#recorded(path) === undefined;
	};

	/** Whether it is tracked for having been named, and has not been excluded since. */
	isNamed(path: string): boolean {
		return this.named.has(path) && this.tracking.isTracked(path);
	}

	get tracking(): Tracking {
		if (this.#tracking) return this.#tracking;
		const scope = this.#presentScope;
		const whyUntracked = this.#coverageOf(scope);
		this.#tracking = {
			// Before the first snapshot nothing is tracked yet, and no rule is to blame.
			whyUntracked: this.text === undefined ? () => undefined : whyUntracked,
			isTracked: path => whyUntracked(path) === undefined,
			trackingWith: gitignores => {
				// Of two texts for one folder, the later counts.
				const coverage = this.#coverageOf({...scope, gitignores: [...scope.gitignores, ...gitignores]});
				return path => coverage(path) === undefined;
			},
		};
		return this.#tracking;
	}

	get isIgnoredByGit(): (path: string) => boolean {
		return gitIgnoringOf(this.#presentScope);
	}

	/** With no instance running, the rules may have come to leave out more since the scope was saved. */
	get #presentScope(): Scope {
		if (this.#present) return this.#present;
		const {root, exclude, clientSettings} = this.options;
		const scope = {...this.#scope, exclude: [...this.#scope.exclude, ...exclude]};
		scope.outer ??= outerGitignores(root);
		const git = new GitRules(root, clientSettings);
		// Formats 1 and 2 did not read git's own lists.
		scope.repositories = (scope.repositories ?? [['', []]]).map(saved => {
			if (saved.length > 2) return saved;
			const {committed, excludes} = git.in(saved[0]);
			return [saved[0], committed, excludes];
		});
		this.#present = scope;
		return scope;
	}

	#coverageOf(scope: Scope): Coverage {
		const coverage = coverageOf(scope);
		return path => {
			const why = coverage(path);
			return why === 'ignored' && this.named.has(path) ? undefined : why;
		};
	}
}
