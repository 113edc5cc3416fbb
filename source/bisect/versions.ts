/** The files that differ between moments, and their contents at each. Invariant: an ignored file is never among them. */
import {dirname, join} from 'node:path';
import {ABSENT, isPlainFile, type State, sha256, sizeOf} from '../history/state.js';
import {writeVersions} from '../history/write-versions.js';
import type {Stretch, Trial, TrialTree} from '../model/bisect.js';
import {type Edit, pathsOf} from '../model/edits.js';
import type {Redirect} from '../project/redirect.js';
import {repositoryTop} from '../project/repository.js';
import {gitLine} from '../project/run-git.js';
import {followLink} from './copy/fill.js';
import {resetCopyTo} from './copy/git.js';
import type {ProjectCopy} from './copy/project-copy.js';
import type {AskHistory} from './types.js';
import {ignoredAmong} from './working-tree.js';

/** What is fetched and written in one go. */
const BATCH = {files: 200, bytes: 8 * 2 ** 20};

type Version = [path: string, state: State];

function* batchesOf(versions: readonly Version[]): Generator<Version[]> {
	let batch: Version[] = [];
	let bytes = 0;
	for (const version of versions) {
		batch.push(version);
		bytes += sizeOf(version[1]) || 0;
		if (batch.length < BATCH.files && bytes < BATCH.bytes) continue;
		yield batch;
		batch = [];
		bytes = 0;
	}
	if (batch.length > 0) yield batch;
}

export interface PastTree {
	kind: 'tree';
	/** The same for trees that are alike. */
	key: string;
	versions: Version[];
	/** Contents that the store lacks: base64 by state. */
	merged: Record<State, string>;
	/** What HEAD was, if that is not what it is now. */
	commit?: string;
}

interface Context {
	root: string;
	tree: string;
	top: string;
	copy: ProjectCopy;
	redirect: Redirect;
	askHistory: AskHistory;
}

export class Versions {
	/** Of the moments that are covered. */
	edits: Edit[] = [];
	broken: Stretch[] = [];
	/** The latest edit when the search began. */
	latest = Number.POSITIVE_INFINITY;
	/** Edited files that stay as they are now. */
	ignored: string[] = [];
	unversioned: string[] = [];
	readonly #paths = new Set<string>();
	readonly #head: string | undefined;
	#earliest = Number.POSITIVE_INFINITY;

	constructor(private readonly context: Context) {
		const {tree} = context;
		this.#head = repositoryTop(tree) === tree ? gitLine(tree, 'rev-parse', '--verify', 'HEAD') : undefined;
	}

	/** Covers the moments from this one on. History catches up with the disk, so later writes are taken back too. */
	async cover(editId = this.#earliest): Promise<void> {
		const {root, tree, copy, askHistory} = this.context;
		this.#earliest = Math.min(this.#earliest, editId);
		const {paths, unversioned, edits, broken, latest} = await askHistory(history =>
			history.changesSince(this.#earliest),
		);
		const ignored = ignoredAmong(root, tree, [...paths, ...unversioned]);
		const added = paths.filter(path => !ignored.has(path) && !this.#paths.has(path));
		for (const path of added) this.#paths.add(path);
		if (added.length > 0) await copy.leaveOut(root, added);

		this.latest = Math.min(this.latest, latest);
		this.edits = edits.filter(edit => edit.id <= this.latest && pathsOf(edit).some(path => this.#paths.has(path)));
		this.broken = broken;
		this.ignored = [...ignored];
		this.unversioned = unversioned.filter(path => !ignored.has(path) && !this.#paths.has(path));
	}

	async treeOf(trial: Trial): Promise<PastTree | Exclude<TrialTree, {kind: 'tree'}>> {
		const paths = [...this.#paths];
		const tree = await this.context.askHistory(history => history.trialTree(paths, trial));
		if (tree.kind !== 'tree') return tree;
		const commit = this.#earlierHeadAt(trial.editId);
		const versions = paths.map((path, at): Version => [path, tree.states[at] ?? ABSENT]);
		const key = sha256(Buffer.from([commit, ...tree.states].join()));
		return {kind: 'tree', key, versions, merged: tree.merged, commit};
	}

	/** Makes the copy hold this tree, and nothing that a run has left. Resolves to the files whose versions are not kept. */
	async write({versions, merged, commit}: PastTree): Promise<string[]> {
		const {root, tree, top, copy, askHistory} = this.context;
		await copy.renew();
		for (const batch of batchesOf(versions.filter(([, state]) => state !== ABSENT))) {
			const stored = await askHistory(history => history.contents(batch.map(([, state]) => state)));
			for (const [at, version] of batch.entries()) {
				const base64 = merged[version[1]] ?? stored[at];
				if (typeof base64 !== 'string') return [version[0]];
				writeVersions(top + root, new Map([version]), () =>
					this.#redirected(version, Buffer.from(base64, 'base64')),
				);
			}
		}
		if (commit) resetCopyTo(top + tree, commit);
		return [];
	}

	#redirected([path, state]: Version, bytes: Buffer): Buffer {
		const {root, tree, top, redirect} = this.context;
		if (isPlainFile(state)) return redirect.bytes(bytes);
		return Buffer.from(followLink(join(root, path), bytes.toString(), tree, top).text);
	}

	/** A moment lasts until the next edit, which knows what HEAD was by then. A submodule's edit knows only its own. */
	#earlierHeadAt(editId: number): string | undefined {
		const {root, tree} = this.context;
		if (!this.#head) return undefined;
		const next = this.edits.find(({id, path}) => id > editId && repositoryTop(dirname(join(root, path))) === tree);
		const commit = (next?.fromCheckout ?? next?.checkout)?.commit;
		return commit && commit !== this.#head ? commit : undefined;
	}
}
