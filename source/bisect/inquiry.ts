/** The steps of a search, from confirming its ends to repeating a run. Each tree is tried through `Trials`. */
import {relative} from 'node:path';
import type {BisectRequest, CopyLimits, Finding, HeldTests, Trial, Verdict} from '../model/bisect.js';
import {type Edit, pathsOf} from '../model/edits.js';
import {NOT_STARTED} from '../model/test-runs.js';
import * as errors from './errors.js';
import {findPassingStart, rangeFrom, type Start} from './passing-start.js';
import {idsOf, type SearchRange} from './search.js';
import type {Stage} from './stage.js';
import {type Break, findStandingBreak} from './standing-break.js';
import {type TestFiles, testFilesOf} from './test-files.js';
import type {Outcome, Trials} from './trials.js';
import type {AskHistory} from './types.js';

/** In units of what a plain search takes. */
const MOST_RUNS_FOR_LATER_BREAKS = 4;

interface Context {
	request: BisectRequest;
	stage: Stage;
	trials: Trials;
	askHistory: AskHistory;
	good: number;
	bad: number;
	/** The good end is only the oldest moment that is kept. */
	isGoodGuessed: boolean;
	/** How far back a newer test may be taken. */
	earliest: number;
}

type Found = Break<Edit> & Pick<Start, 'held'>;

export class Inquiry {
	readonly #tests: TestFiles;

	constructor(private readonly context: Context) {
		this.#tests = testFilesOf(context.request);
	}

	async find(): Promise<Finding> {
		const found = await this.#search(await this.#confirmEnds());
		const blamesTests = !found.held && found.edits.every(({path}) => this.#tests.isTest(path));
		const earlier = blamesTests && found.edits.length > 0 ? await this.#startBeforeTests(found) : undefined;
		return this.#confirm(earlier ? await this.#search(earlier) : found);
	}

	get #range(): SearchRange<Edit> {
		const {good, bad, stage} = this.context;
		const {edits, broken} = stage.versions;
		return {good, bad, broken, edits: edits.filter(({id}) => id <= bad)};
	}

	/** What a plain search takes at most. */
	get #usualRuns(): number {
		return Math.log2(this.#range.edits.length || 1) + 4;
	}

	get #limits(): CopyLimits {
		const {versions, tooLarge} = this.context.stage;
		return {ignored: versions.ignored, unversioned: versions.unversioned, tooLarge};
	}

	readonly #judge = async (trial: Trial): Promise<Verdict> => (await this.context.trials.outcomeOf(trial)).verdict;

	#editedPaths(matches: (path: string) => boolean): string[] {
		return [...new Set(this.#range.edits.flatMap(pathsOf))].filter(matches);
	}

	async #decidedAt(editId: number): Promise<Outcome> {
		const outcome = await this.context.trials.outcomeOf({editId, without: []});
		if (outcome.verdict === 'lost') throw errors.notKept(editId, outcome.paths);
		if (outcome.verdict === 'skipped') throw errors.skipsEnd(editId, outcome);
		return outcome;
	}

	async #confirmEnds(): Promise<Start> {
		const {request, good, bad, isGoodGuessed} = this.context;
		const first = await this.#decidedAt(good);
		const last = await this.#decidedAt(bad);
		if (last.verdict === 'passed') throw errors.passesAtBad(bad, this.#limits);
		if (first.verdict === 'passed') return {good};
		if ([first, last].every(({code}) => NOT_STARTED.includes(code ?? 0))) throw errors.notFound(request, first);

		// The command may name a test that was not there yet, and the oldest moment may have had a fault of its own.
		const paths = this.#editedPaths(this.#tests.isTest);
		const choices = paths.length > 0 ? [{paths, editId: bad}, undefined] : [undefined];
		const moments = {earliest: good, before: isGoodGuessed ? bad : good};
		const start = await findPassingStart(this.#range, choices, moments, this.#judge);
		if (!start) throw errors.failsAtGood(request, good, first, this.#limits);
		return start;
	}

	/** A new or changed test may only show what an earlier edit broke. With the test held fixed, the code passes before that. */
	async #startBeforeTests({edits, between}: Found): Promise<Start | undefined> {
		const {stage, bad, earliest} = this.context;
		// The tests may have passed since the break, for want of this one.
		await stage.versions.cover(earliest);
		const blamed = new Set(edits.flatMap(pathsOf));
		const paths = this.#editedPaths(path => blamed.has(path) || this.#tests.isSupport(path));
		const choices: HeldTests[] = [
			{paths, editId: bad},
			{paths: this.#editedPaths(this.#tests.isTest), editId: bad},
			{paths, editId: between.failing},
		];
		return findPassingStart(this.#range, choices, {earliest, before: between.failing}, this.#judge);
	}

	async #search(start: Start): Promise<Found> {
		const {trials, bad, askHistory} = this.context;
		const {held} = start;
		const mostRuns = trials.runs + MOST_RUNS_FOR_LATER_BREAKS * this.#usualRuns;
		const found = await findStandingBreak(rangeFrom(this.#range, start), {
			judge: trial => this.#judge({...trial, held}),
			lastMomentWithout: editId => askHistory(history => history.lastMomentWithout(editId, bad)),
			mayGoOn: () => trials.runs < mostRuns,
		});
		return {...found, held};
	}

	async #confirm({edits, between, without, held, mayBeMended = false}: Found): Promise<Finding> {
		const {trials, stage} = this.context;
		const {passing, failing, undecided} = between;
		const at = (editId: number, more: number[] = []): Trial => ({editId, without: [...without, ...more], held});
		const ids = idsOf(edits);
		const mayHaveDropped = between.edits.length < failing - passing;
		if (mayHaveDropped && (await this.#judge(at(failing, idsOf(between.edits)))) !== 'passed')
			throw errors.amongDropped(passing, failing);
		if (ids.length > 1 && undecided.size > 0)
			throw errors.amongUndecided(ids, [...undecided.values()].includes('lost'));

		const {output} = await trials.outcomeOf({editId: failing, without: [], held});
		const withoutThem = await this.#judge({editId: stage.versions.latest, without: ids});
		// A failure by chance blames an edit whose undo mends nothing. Without that doubt, a repeat has to fit the budget.
		const hasRunToSpare = trials.runs + 1 <= this.#usualRuns;
		if (withoutThem !== 'passed' || hasRunToSpare || trials.haveAlternated)
			await this.#confirmSteady(at(passing), {editId: failing, without: [], held});

		const busy = Array.from(stage.live.busy, path => relative(this.context.request.root, path));
		const heldTests = held?.paths ?? [];
		return {...this.#limits, edits, withoutThem, output, mayBeMended, heldTests, busy, runs: trials.runs};
	}

	/** Expects the same verdict as the run before, which also exposes a command that leaves something outside the copy. */
	async #confirmSteady(passing: Trial, failing: Trial): Promise<void> {
		const {trials} = this.context;
		const expected = trials.verdicts.at(-1) === 'passed' ? 'passed' : 'failed';
		const trial = expected === 'passed' ? passing : failing;
		if ((await trials.outcomeOf(trial, {isRepeat: true})).verdict !== expected) throw errors.changingResults(trial);
	}
}
