/** Finds the edit that made a command fail. Invariant: the project and its history are only read. */

import {join} from 'node:path';
import type {BisectRequest, Finding, Progress, Trial} from '../model/bisect.js';
import type {Edit} from '../model/edits.js';
import {lastPass, NOT_STARTED, withRelativeRoot} from '../model/test-runs.js';
import {mirrorSurroundings} from '../project/mirror.js';
import {isWithin} from '../system/paths.js';
import {cloneProject} from './clone-project.js';
import {CopyVersions} from './copy-versions.js';
import {environmentFor} from './environment.js';
import * as errors from './errors.js';
import {halveMoments, narrowEdits} from './search.js';
import {Trials} from './trials.js';
import type {AskHistory} from './types.js';
import {Workspace} from './workspace.js';

const LARGE_COPY_FILES = 2000;

interface Watcher {
	signal: AbortSignal;
	onProgress(progress: Progress): void;
}

interface Range {
	good: number;
	bad: number;
	latest: number;
	edits: Edit[];
	broken: [number, number][];
	unversioned: string[];
}

const at = (editId: number, without: number[] = []): Trial => ({editId, without});

async function confirmEnds(
	trials: Trials,
	request: BisectRequest,
	copy: string,
	{good, bad, unversioned}: Range,
): Promise<void> {
	async function decided(editId: number) {
		const outcome = await trials.outcomeOf(at(editId));
		if (outcome.verdict === 'lost') throw errors.notKept(editId, outcome.paths);
		if (outcome.verdict === 'skipped') throw errors.skipsEnd(editId, outcome);
		return outcome;
	}
	const first = await decided(good);
	if (NOT_STARTED.includes(first.code ?? 0)) throw errors.notFound(request, first);
	if (first.verdict === 'failed') throw errors.failsAtGood(request, copy, good, first);
	if ((await decided(bad)).verdict === 'passed') throw errors.passesAtBad(bad, unversioned);
}

/** Expects the same verdict as the run before, which also exposes a command that leaves something behind for the next. */
async function confirmSteady(trials: Trials, passing: number, failing: number): Promise<void> {
	const expected = trials.verdicts.at(-1) === 'passed' ? 'passed' : 'failed';
	const trial = at(expected === 'passed' ? passing : failing);
	if ((await trials.outcomeOf(trial, {isRepeat: true})).verdict !== expected) throw errors.changingResults(trial);
}

async function search(trials: Trials, range: Range): Promise<Omit<Finding, 'shared' | 'unversioned'>> {
	const judge = async (trial: Trial) => (await trials.outcomeOf(trial)).verdict;
	const narrowed = await halveMoments(range, judge);
	const {passing, failing, undecided} = narrowed;
	const between = narrowed.edits.map(({id}) => id);
	const hasDropped = between.length < failing - passing;
	if (hasDropped && (await judge(at(failing, between))) !== 'passed') throw errors.amongDropped(passing, failing);

	const edits = await narrowEdits(narrowed, judge);
	const ids = edits.map(({id}) => id);
	if (edits.length > 1 && undecided.size > 0)
		throw errors.amongUndecided(ids, [...undecided.values()].includes('lost'));
	const {output} = await trials.outcomeOf(at(failing));
	const withoutThem = await judge(at(range.latest, ids));

	// A failure by chance blames an edit whose undo mends nothing. Without that doubt, a repeat has to fit the budget.
	const hasRunToSpare = trials.runs + 1 <= Math.log2(range.edits.length) + 4;
	if (withoutThem !== 'passed' || hasRunToSpare || trials.haveAlternated)
		await confirmSteady(trials, passing, failing);
	return {edits, withoutThem, output, runs: trials.runs};
}

async function bisectIn(
	workspace: Workspace,
	request: BisectRequest,
	askHistory: AskHistory,
	watcher: Watcher,
): Promise<Finding> {
	const {root} = request;
	const {oldest, tracked, testRuns} = await askHistory(history => history.bisectBasis());
	const good = request.good ?? Math.max(oldest, lastPass(testRuns, request, request.bad)?.editId ?? 0);

	if (isWithin(root, workspace.folder)) throw errors.copyInProject();
	workspace.isLarge = tracked.length > LARGE_COPY_FILES;
	const copy = mirrorSurroundings(root, workspace.folder);
	const {shared, pythonEnvironments} = await cloneProject(root, tracked, copy, watcher.signal);
	// This catches up with the disk, so whatever was written during the copying is taken back with the rest.
	const {paths, unversioned, edits, broken, latest} = await askHistory(history => history.changesSince(good));
	const bad = request.bad ?? latest;
	if (good >= bad) throw errors.nothingBetween(good, bad);

	const words = request.words.map(word => withRelativeRoot(word, root, join(root, request.folder)));
	const trials = new Trials({
		...watcher,
		request: {...request, words},
		env: environmentFor(root, copy, pythonEnvironments),
		versions: new CopyVersions(root, copy, paths, askHistory),
		workspace,
		copy,
		paths,
		askHistory,
	});
	const versioned = new Set(paths);
	const searched = edits.filter(({id, path}) => id <= bad && versioned.has(path));
	const range = {good, bad, latest, broken, unversioned, edits: searched};
	await confirmEnds(trials, request, copy, range);
	return {...(await search(trials, range)), shared, unversioned};
}

/** Rejects with an error if it cannot decide, and with the signal's reason once that is aborted. */
export async function bisect(request: BisectRequest, askHistory: AskHistory, watcher: Watcher): Promise<Finding> {
	let workspace: Workspace | undefined;
	try {
		workspace = new Workspace();
		return await bisectIn(workspace, request, askHistory, watcher);
	} catch (error) {
		throw errors.inWords(error);
	} finally {
		await workspace?.remove();
	}
}
