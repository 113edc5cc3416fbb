/** Runs the command on trees of the past. Invariant: it runs once on each, unless a second run is asked for. */
import {existsSync, statfsSync} from 'node:fs';
import {join} from 'node:path';
import {sha256} from '../history/state.js';
import type {BisectRequest, Progress, Trial, Verdict} from '../model/bisect.js';
import type {CopyVersions} from './copy-versions.js';
import {diskFull, hangs} from './errors.js';
import type {AskHistory} from './types.js';
import type {CommandOptions, Workspace} from './workspace.js';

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

interface Context extends Pick<CommandOptions, 'env' | 'signal'> {
	request: BisectRequest;
	workspace: Workspace;
	copy: string;
	paths: string[];
	versions: CopyVersions;
	askHistory: AskHistory;
	onProgress(progress: Progress): void;
}

export class Trials {
	/** One for each run. */
	readonly verdicts: Verdict[] = [];
	/** By the tree's contents. */
	readonly #outcomes = new Map<string, Outcome>();

	constructor(private readonly context: Context) {}

	get runs(): number {
		return this.verdicts.length;
	}

	get haveAlternated(): boolean {
		return this.verdicts.every((verdict, at) => verdict !== this.verdicts[at - 1]);
	}

	async outcomeOf(trial: Trial, {isRepeat = false} = {}): Promise<Outcome> {
		const {paths, versions, askHistory} = this.context;
		const tree = await askHistory(history => history.trialTree(paths, trial));
		if (tree.kind !== 'tree') return {verdict: tree.kind, output: '', paths: tree.paths};
		const key = sha256(Buffer.from(tree.states.join()));
		const known = this.#outcomes.get(key);
		if (known && !isRepeat) return known;
		const lost = await versions.write(tree);
		const outcome: Outcome = lost.length > 0 ? {verdict: 'lost', output: '', paths: lost} : await this.#run(trial);
		this.#outcomes.set(key, outcome);
		return outcome;
	}

	async #run(trial: Trial): Promise<Outcome> {
		const {request, workspace, copy, env, signal, onProgress} = this.context;
		const cwd = join(copy, request.folder);
		if (!existsSync(cwd)) return {verdict: 'skipped', output: `There was no folder ${request.folder}.`};
		const run = this.runs + 1;
		onProgress({run, trial});
		const {code, output} = await workspace.run(request.words, {
			cwd,
			env,
			signal,
			limitMs: request.limitSeconds * 1000,
		});
		if (code === undefined) throw hangs(request, trial, output);
		const {bavail, bsize} = statfsSync(copy);
		if (code !== 0 && bavail * bsize < LEAST_FREE_BYTES) throw diskFull();
		const verdict = code === 0 ? 'passed' : code === SKIP_CODE ? 'skipped' : 'failed';
		this.verdicts.push(verdict);
		onProgress({run, trial, verdict});
		return {verdict, code, output};
	}
}
