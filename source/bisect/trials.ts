/**
 * Runs the command on trees of the past.
 * Invariant: it runs once on each, unless a second run is asked for, and never again once it may have changed the project.
 */
import {mkdirSync} from 'node:fs';
import {relative} from 'node:path';
import type {BisectObserver, BisectRequest, Trial, Verdict} from '../model/bisect.js';
import {unlessSystemError} from '../system/errors.js';
import {statOf} from '../system/stats.js';
import {changedProject, diskFull, hangs} from './errors.js';
import type {LiveChange} from './live-tree.js';
import type {Stage} from './stage.js';

const SKIP_CODE = 125;
/** With less room than this, a failure says nothing about the files. */
const LEAST_FREE_BYTES = 2 ** 20;

export interface Outcome {
	verdict: Verdict;
	code?: number;
	output: string;
	/** For a tree that cannot be made: the files in the way. */
	paths?: string[];
}

function verdictOf(code: number): Verdict {
	if (code === SKIP_CODE) return 'skipped';
	return code === 0 ? 'passed' : 'failed';
}

export class Trials {
	/** One for each run. */
	readonly verdicts: Verdict[] = [];
	/** By trial, and by the tree's contents. */
	readonly #outcomes = new Map<string, Outcome>();

	constructor(
		private readonly request: BisectRequest,
		private readonly stage: Stage,
		private readonly observer: BisectObserver,
	) {}

	get runs(): number {
		return this.verdicts.length;
	}

	get haveAlternated(): boolean {
		return this.verdicts.every((verdict, at) => verdict !== this.verdicts[at - 1]);
	}

	async outcomeOf(trial: Trial, {isRepeat = false} = {}): Promise<Outcome> {
		const trialKey = JSON.stringify([trial.editId, trial.without, trial.held]);
		const known = (key: string) => (isRepeat ? undefined : this.#outcomes.get(key));
		const tried = known(trialKey);
		if (tried) return tried;
		const tree = await this.stage.versions.treeOf(trial);
		if (tree.kind !== 'tree') return {verdict: tree.kind, output: '', paths: tree.paths};

		let outcome = known(tree.key);
		if (!outcome) {
			const lost = await this.stage.versions.write(tree);
			outcome = lost.length > 0 ? {verdict: 'lost', output: '', paths: lost} : await this.#run(trial);
		}
		this.#outcomes.set(trialKey, outcome).set(tree.key, outcome);
		return outcome;
	}

	async #run(trial: Trial): Promise<Outcome> {
		const {request, stage} = this;
		const {workspace, command, live} = stage;
		const {signal, onProgress} = this.observer;
		unlessSystemError(() => mkdirSync(command.cwd, {recursive: true}));
		if (!statOf(command.cwd)?.isDirectory())
			return {verdict: 'skipped', output: `${request.folder} was no folder.`};
		const run = this.runs + 1;
		onProgress({run, trial});
		const {code, output} = await workspace.run(command, request.limitSeconds * 1000, signal).catch(async error => {
			await this.#refuseChanges(run, await live.changes());
			throw error;
		});
		const changes = await live.changes();
		// This comes between the two looks, so that a file in the project which takes our output is seen to be busy.
		if (code !== undefined) onProgress({run, trial, verdict: verdictOf(code)});
		await this.#refuseChanges(run, changes);

		if (code === undefined) throw hangs(request, trial, output);
		if (code !== 0 && workspace.freeBytes() < LEAST_FREE_BYTES) throw diskFull();
		const verdict = verdictOf(code);
		this.verdicts.push(verdict);
		return {verdict, code, output};
	}

	/** Changes that are known to be someone else's are only kept out of the later runs. */
	async #refuseChanges(run: number, changes: readonly LiveChange[]): Promise<void> {
		if (changes.length === 0) return;
		const {live, versions, copy} = this.stage;
		const unexplained = await live.unexplained(changes, versions.latest);
		const paths = unexplained.map(path => relative(this.request.root, path) || '.');
		if (paths.length > 0) throw changedProject(run, paths.sort());
		await versions.cover();
		await copy.keep(changes.map(({path}) => path));
	}
}
