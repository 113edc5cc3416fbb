/**
 * Notices that a repository has switched branch, also while nothing was watching, and says which edits came with that.
 * Invariant: in doubt, an edit came with the switch.
 */
import {join, relative} from 'node:path';
import type {Checkout, Edit} from '../../model/edits.js';
import {Checkouts, headMovedAt, isSameBranch} from '../../project/checkouts.js';
import {repositoryTop} from '../../project/repository.js';
import {gitLine} from '../../project/run-git.js';
import type {Store} from '../store/store.js';
import type {Tree} from '../watch/tree.js';

interface Switch {
	from: Checkout;
	at: number;
	/** From the repository's top. Undefined if git cannot say. */
	differing: Set<string> | undefined;
}

/** The old branch may have had commits since it was last looked at, so its tip is compared too. */
function pathsThatDiffer(top: string, {branch, commit}: Checkout): Set<string> | undefined {
	const lists = [commit, branch && `refs/heads/${branch}`]
		.flatMap(old => (old ? [gitLine(top, 'diff-tree', '-r', '-z', '--name-only', old, 'HEAD', '--')] : []))
		.filter(list => list !== undefined);
	return lists.length > 0 ? new Set(lists.flatMap(list => list.split('\0'))) : undefined;
}

export class BranchSwitches {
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
		this.#view = new Checkouts(root);
		this.#saved = store.fact('checkouts') ?? '[]';
		this.#known = new Map(JSON.parse(this.#saved));
	}

	/** Gives whether any repository has switched since the last look. */
	look(): boolean {
		const earlier = this.#known;
		let hasSwitched = false;
		this.#view = new Checkouts(this.root);
		this.#known = new Map();
		for (const folder of this.tree.repositories) {
			const top = repositoryTop(join(this.root, folder.path));
			const now = top === undefined ? undefined : this.#view.at(top);
			if (top === undefined || !now) continue;
			this.#known.set(relative(this.root, top), now);
			const from = earlier.get(relative(this.root, top));
			if (!from || isSameBranch(from, now)) continue;
			this.#unrecorded.set(top, {from, at: headMovedAt(top) ?? Date.now(), differing: pathsThatDiffer(top, from)});
			hasSwitched = true;
		}
		return hasSwitched;
	}

	branchesOf(path: string, changedAt: number): Pick<Edit, 'checkout' | 'fromCheckout'> {
		const checkout = this.#view.of(path);
		const top = this.#view.topOf(path) ?? '';
		const change = this.#unrecorded.get(top);
		if (!change) return {checkout};
		const differs = change.differing?.has(relative(top, join(this.root, path))) ?? true;
		return differs || changedAt < change.at ? {checkout, fromCheckout: change.from} : {checkout};
	}

	/** For when all that was on disk at the last look is in the store. */
	markRecorded(): void {
		this.#unrecorded.clear();
		const text = JSON.stringify([...this.#known]);
		if (text !== this.#saved) this.store.setFact('checkouts', text);
		this.#saved = text;
	}
}
