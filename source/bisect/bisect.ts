/** Finds the edit that made a command fail. Invariant: the project and its edits are only read. */
import {once} from 'node:events';
import {setTimeout as pause} from 'node:timers/promises';
import type {BisectObserver, BisectRequest, Finding} from '../model/bisect.js';
import {lastPass} from '../model/test-runs.js';
import * as errors from './errors.js';
import {Inquiry} from './inquiry.js';
import {setStage} from './stage.js';
import {Trials} from './trials.js';
import type {AskHistory} from './types.js';
import {Workspace} from './workspace.js';

const CANCEL_PATIENCE_MS = 3000;

/** After a cancel, history is still asked who changed the live tree. A screen that is closing gets no more answers. */
function untilCancelled(askHistory: AskHistory, signal: AbortSignal): AskHistory {
	async function giveUp(): Promise<never> {
		await once(signal, 'abort');
		await pause(CANCEL_PATIENCE_MS, undefined, {ref: false});
		throw signal.reason;
	}
	const givenUp = giveUp();
	return use => Promise.race([askHistory(use), givenUp]);
}

async function bisectIn(
	workspace: Workspace,
	request: BisectRequest,
	askHistory: AskHistory,
	observer: BisectObserver,
): Promise<Finding> {
	const {oldest, tracked, testRuns} = await askHistory(history => history.bisectBasis());
	const passed = lastPass(testRuns, request, request.bad)?.editId;
	const good = request.good ?? Math.max(oldest, passed ?? 0);

	const stage = await setStage(request, {tracked, workspace, askHistory, signal: observer.signal});
	await stage.versions.cover(good);
	const bad = request.bad ?? stage.versions.latest;
	if (good >= bad) throw errors.nothingBetween(good, bad);

	const trials = new Trials(request, stage, observer);
	const isGoodGuessed = request.good === undefined && good !== passed;
	const earliest = request.good ?? oldest;
	const finding = await new Inquiry({
		request,
		stage,
		trials,
		askHistory,
		good,
		bad,
		isGoodGuessed,
		earliest,
	}).find();
	const editIds = finding.edits.map(({id}) => id);
	// If they are undone, their agent is told why.
	if (finding.withoutThem === 'passed')
		await askHistory(history => history.noteCulprit(editIds, request.command, finding.output));
	return finding;
}

/** Rejects with an error if it cannot decide, and with the signal's reason once that is aborted. */
export async function bisect(
	request: BisectRequest,
	askHistory: AskHistory,
	observer: BisectObserver,
): Promise<Finding> {
	let workspace: Workspace | undefined;
	try {
		workspace = new Workspace();
		return await bisectIn(workspace, request, untilCancelled(askHistory, observer.signal), observer);
	} catch (error) {
		throw errors.inWords(error);
	} finally {
		await workspace?.remove();
	}
}
