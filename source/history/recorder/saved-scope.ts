/** What the store says is tracked, asked in the ways that recording and undoing need. */
import type {UndoContext} from '../undo/draft.js';
import {CommittedFiles, outerGitignores} from '../watch/git-facts.js';
import {type Coverage, coverageOf, type Scope} from '../watch/scope.js';
import type {RecorderOptions} from './types.js';

type Tracking = Pick<UndoContext, 'isTracked' | 'whyUntracked' | 'trackingWith'>;

const NOTHING_TRACKED: Scope = {include: [], exclude: [], gitignores: [], unseen: [''], outer: []};

export class SavedScope {
	readonly isOfFormat1: boolean;
	readonly #scope: Scope;
	#recorded: Coverage | undefined;
	#tracking: Tracking | undefined;

	/** `text` is undefined until a first snapshot has been completed. */
	constructor(
		readonly text: string | undefined,
		private readonly options: RecorderOptions,
	) {
		this.#scope = text === undefined ? NOTHING_TRACKED : JSON.parse(text);
		this.isOfFormat1 = this.#scope.outer === undefined;
	}

	/** Whether a file at this path would have been recorded. */
	readonly covered = (path: string): boolean => {
		this.#recorded ??= coverageOf(this.#scope);
		return this.#recorded(path) === undefined;
	};

	/** For undoing. With no instance running, the rules may have come to leave out more since the scope was saved. */
	get tracking(): Tracking {
		if (this.#tracking) return this.#tracking;
		const {root, exclude} = this.options;
		const scope = {...this.#scope, exclude: [...this.#scope.exclude, ...exclude]};
		if (this.isOfFormat1) {
			scope.outer = outerGitignores(root);
			scope.repositories = [['', new CommittedFiles(root).in('')]];
		}
		const whyUntracked = coverageOf(scope);
		this.#tracking = {
			// Before the first snapshot nothing is tracked yet, and no rule is to blame.
			whyUntracked: this.text === undefined ? () => undefined : whyUntracked,
			isTracked: path => whyUntracked(path) === undefined,
			trackingWith(gitignores) {
				// Of two texts for one folder, the later counts.
				const coverage = coverageOf({...scope, gitignores: [...scope.gitignores, ...gitignores]});
				return path => coverage(path) === undefined;
			},
		};
		return this.#tracking;
	}
}
