/**
 * Notices what git has done to the working tree, also while nothing was watching: a switch of branch, commits that have
 * come in, or another sparse checkout. Says which edits came with that.
 * Invariant: in doubt, an edit came with the switch.
 */
import {join, relative} from 'node:path';
import type {Checkout, Edit} from '../../model/edits.js';
import {Checkouts, headMovedAt, isRebaseRunning, isSameBranch} from '../../project/checkouts.js';
import {changesBetween} from '../../project/committed-files.js';
import {repositoryTop} from '../../project/repository.js';
import type {Store} from '../store/store.js';
import type {Tree} from '../watch/tree.js';
import {IncomingCommits} from './incoming-commits.js';
import {SparseCheckouts} from './sparse-checkouts.js';

interface Switch {
	from: Checkout;
	at: number;
	/** From the repository's top. Undefined if git cannot say. */
	differing: Set<string> | undefined;
}

/** The old branch may have had commits since it was last looked at, so its tip is compared too. */
function pathsThatDiffer(top: string, {branch, commit}: Checkout): Set<string> | undefined {
	const olds = [commit, branch && `refs/heads/${branch}`];
	const lists = olds.map(old => changesBetween(top, old ?? undefined, 'HEAD')).filter(list => list !== undefined);
	return lists.length > 0 ? new Set(lists.flat().map(({path}) => path)) : undefined;
}

export class GitMoves {
	readonly #incoming: IncomingCommits;
	readonly #sparse: SparseCheckouts;
	#view: Checkouts;
	/** By each repository's top, relative to the project, so that they hold when it moves. */
	#known: Map<string, Checkout>;
	#saved: string;
	readonly #unrecorded = new Map<string, Switch>();

	constructor(
		private readonly root: string,
		private readonly store: Store,
		private readonly tree: Tree,
	) {
		this.#incoming = new IncomingCommits(root, store);
		this.#sparse = new SparseCheckouts(root, store);
		this.#view = new Checkouts(root);
		this.#saved = store.fact('checkouts') ?? '[]';
		this.#known = new Map(JSON.parse(this.#saved));
	}

	/** Gives whether git has moved files since the last look. */
	look(): boolean {
		const earlier = this.#known;
		let hasMoved = false;
		this.#view = new Checkouts(this.root);
		this.#known = new Map();
		for (const folder of this.tree.repositories) {
			const top = repositoryTop(join(this.root, folder.path));
			const now = top === undefined ? undefined : this.#view.at(top);
			if (top === undefined || !now) continue;
			this.#known.set(relative(this.root, top), now);
			const from = earlier.get(relative(this.root, top));
			if (this.#incoming.look(top, now, from)) hasMoved = true;
			if (!from || isSameBranch(from, now)) continue;
			this.#unrecorded.set(top, {from, at: headMovedAt(top) ?? Date.now(), differing: pathsThatDiffer(top, from)});
			hasMoved = true;
		}
		const tops = Array.from(this.#known.keys(), top => join(this.root, top));
		return this.#sparse.look(tops) || hasMoved;
	}

	/** A running rebase takes work out of the files and puts it back, which is no edit. */
	get isUnsettled(): boolean {
		return this.#sparse.isChanging || [...this.#known.keys()].some(top => isRebaseRunning(join(this.root, top)));
	}

	/** Whether the file went or came only because the sparse checkout changed. */
	isSparse(path: string, change: 'hides' | 'shows'): boolean {
		const top = this.#view.topOf(path);
		return top !== undefined && this.#sparse[change](top, path);
	}

	branchesOf(path: string, changedAt: number): Pick<Edit, 'checkout' | 'fromCheckout'> {
		const checkout = this.#view.of(path);
		const top = this.#view.topOf(path) ?? '';
		const change = this.#unrecorded.get(top);
		if (!change) return {checkout};
		const differs = change.differing?.has(relative(top, join(this.root, path))) ?? true;
		return differs || changedAt < change.at ? {checkout, fromCheckout: change.from} : {checkout};
	}

	/** For before a batch is stored. Gives the entries that it changed. */
	markEarlier(): number[] {
		return this.#incoming.markFirstSteps();
	}

	/** For when all that was on disk at the last look is in the store, from this id on. Gives the entries that it changed. */
	markRecorded(firstId: number): number[] {
		this.#unrecorded.clear();
		this.#sparse.markRecorded();
		const text = JSON.stringify([...this.#known]);
		if (text !== this.#saved) this.store.setFact('checkouts', text);
		this.#saved = text;
		return this.#incoming.mark(firstId);
	}
}
