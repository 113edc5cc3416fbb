/** Says what came of each turn. It reads the history and the transcripts, and needs no instance. */
import type {Recorder} from '../../history/recorder/create-recorder.js';
import type {TranscriptSource} from '../../model/agent-events.js';
import type {Concern} from '../../model/concerns.js';
import {countFailing, hasOpenItems} from '../../model/counts.js';
import {type Edit, editBehind, editById} from '../../model/edits.js';
import type {ProblemOrigin} from '../../model/problems.js';
import {isInScope, turnTimeOf} from '../../model/scope.js';
import {mendedFailures} from '../../model/test-failures.js';
import type {TestRun} from '../../model/test-runs.js';
import type {TurnChoice, TurnVerdict, Verdicts} from '../../model/turns.js';
import {countBefore, groupBy} from '../../system/collections.js';
import type {Remote} from '../../system/remote.js';
import {someOf} from '../../system/words.js';
import {failingTests, findRelapses, runsInEffect} from '../failing-tests.js';
import {LONGEST_TURN_TEXT} from '../turn-log.js';
import {type Turn, turnsOfSession, wordsOfTurns} from './turn-list.js';
import {testsOfTurn} from './turn-tests.js';

const MOST_RECENT_TURNS = 30;

/** How the checks stand, and the open concerns. */
export interface Standing {
	errors: readonly ProblemOrigin[];
	/** Why the check is not complete. */
	unchecked: string[];
	concerns: readonly Concern[];
}

type WorkedTurn = Turn & {edits: Edit[]; runs: TestRun[]};

/** Among the turns of the edit's session, oldest first. */
const turnAmong = <Each extends Turn>(turns: readonly Each[], edit: Edit): Each | undefined =>
	turns[countBefore(turns, ({to}) => to > turnTimeOf(edit))];

/** Oldest first. A turn that only a transcript knows counts if it did something here. */
async function allTurns(
	edits: readonly Edit[],
	runs: readonly TestRun[],
	recorder: Remote<Recorder>,
	transcripts: TranscriptSource,
): Promise<WorkedTurn[]> {
	const hooked = groupBy(await recorder.turns(), turn => turn.sessionId);
	const editsBySession = groupBy(edits, ({author}) => (author.kind === 'agent' ? author.sessionId : undefined));
	const runsBySession = groupBy(runs, run => run.sessionId);
	const turns: WorkedTurn[] = [];
	for (const sessionId of new Set([...hooked.keys(), ...editsBySession.keys(), ...runsBySession.keys()])) {
		if (sessionId === undefined) continue;
		const own = editsBySession.get(sessionId) ?? [];
		const ownRuns = runsBySession.get(sessionId) ?? [];
		const times = [...own.map(turnTimeOf), ...ownRuns.map(run => run.time)].sort((a, b) => a - b);
		const author = own[0]?.author;
		const ofSession = await turnsOfSession(sessionId, hooked.get(sessionId) ?? [], times, transcripts);
		const editsByTurn = groupBy(own, edit => turnAmong(ofSession, edit));
		for (const turn of ofSession) {
			const work = {
				edits: editsByTurn.get(turn) ?? [],
				runs: ownRuns.filter(({time}) => time >= turn.from && time < turn.to),
			};
			const isHere = turn.client !== undefined || work.edits.length + work.runs.length > 0;
			if (isHere) turns.push({client: author?.kind === 'agent' ? author.client : undefined, ...turn, ...work});
		}
	}
	return turns.sort((a, b) => a.startedAt - b.startedAt);
}

/** For each hunk that is still to review, its edits. A file without hunks counts as one. */
async function unreviewedHunks(recorder: Remote<Recorder>): Promise<{hunks: number[][]; files: number}> {
	const {files, lost} = await recorder.changedFiles({kind: 'unreviewed'});
	const paths = files.map(({pathNow}) => pathNow);
	let hunks: number[][] = lost.map(() => []);
	for (let at = 0; at < paths.length; ) {
		const byFile = await recorder.openHunksOfFirst(paths.slice(at));
		hunks = hunks.concat(byFile.flat());
		at += byFile.length;
	}
	return {hunks, files: new Set([...paths, ...lost.map(({path}) => path)]).size};
}

function countByTurn(
	turns: readonly WorkedTurn[],
	edits: readonly Edit[],
	things: readonly (readonly number[])[],
): Map<WorkedTurn, number> {
	const bySession = groupBy(turns, turn => turn.sessionId);
	function turnOf(id: number): WorkedTurn | undefined {
		const edit = editById(edits, id);
		return edit?.author.kind === 'agent' ? turnAmong(bySession.get(edit.author.sessionId) ?? [], edit) : undefined;
	}
	const counts = new Map<WorkedTurn, number>();
	for (const editIds of things)
		for (const turn of new Set(editIds.map(turnOf))) if (turn) counts.set(turn, (counts.get(turn) ?? 0) + 1);
	return counts;
}

export async function readVerdicts(
	choice: TurnChoice,
	standing: Standing,
	log: () => Promise<readonly Edit[]>,
	recorder: Remote<Recorder>,
	transcripts: TranscriptSource,
): Promise<Verdicts> {
	const [edits, runs, commits, {hunks, files: filesToReview}, dismissedThrough, unmerged] = await Promise.all([
		log(),
		recorder.testRuns(),
		recorder.agentCommits(),
		unreviewedHunks(recorder),
		recorder.failuresDismissedThrough(),
		recorder.unmergedPaths(),
	]);
	const all = await allTurns(edits, runs, recorder, transcripts);
	const inEffect = runsInEffect(runs, await findRelapses(runs, edits, recorder));
	const failing = failingTests(inEffect, dismissedThrough);
	const allRuns = {runs, failing, mended: mendedFailures(inEffect)};
	const unchecked = [...standing.unchecked];
	if (unmerged.length > 0) unchecked.push(`git has unresolved conflicts in ${someOf(unmerged, 3)}`);
	// In doubt, an error that no edit explains is the latest work's.
	const unexplained =
		all
			.findLast(turn => turn.edits.length > 0)
			?.edits.slice(-1)
			.map(({id}) => id) ?? [];
	const causes = standing.errors.map(({suspects}) =>
		suspects.length > 0 ? suspects.map(id => editBehind(edits, id)?.id ?? id) : unexplained,
	);
	const errors = countByTurn(all, edits, causes);
	const unreviewed = countByTurn(all, edits, hunks);
	const concernsOf = (turn: Turn) => standing.concerns.filter(concern => isInScope(concern, turn));
	const failingOf = (turn: WorkedTurn) => failing.filter(({run}) => turn.runs.includes(run));

	const needsLook = (turn: WorkedTurn) =>
		errors.has(turn) || unreviewed.has(turn) || concernsOf(turn).length + failingOf(turn).length > 0;
	const candidates = all.filter(({sessionId}) => sessionId.startsWith(choice.sessionId ?? ''));
	const since = choice.kind === 'recent' ? choice.time : 0;
	const isRecent = (turn: WorkedTurn) => turn.startedAt > since || turn.edits.some(({time}) => time > since);
	const wanted = candidates.filter((turn, at) => {
		const isLast = at === candidates.length - 1;
		if (choice.kind === 'latest') return isLast;
		if (choice.kind === 'open') return needsLook(turn);
		if (choice.kind === 'recent') return isLast || isRecent(turn) || needsLook(turn);
		return turn.startedAt > choice.time || turn.edits.some(({id}) => id > choice.editId);
	});
	const chosen = choice.kind === 'recent' ? wanted.slice(-MOST_RECENT_TURNS) : wanted;

	async function verdictOf(turn: WorkedTurn, {prompt, reply}: Partial<Turn> = {}): Promise<TurnVerdict> {
		const {sessionId, from, to} = turn;
		const ids = turn.edits.map(({id}) => id);
		const {files} = ids.length > 0 ? await recorder.changedFiles({kind: 'edits', ids}) : {files: []};
		const own = commits.filter(commit => commit.sessionId === sessionId && commit.time >= from && commit.time < to);
		const upToNext = turn.runs.length > 0 ? edits.filter(edit => turnTimeOf(edit) < to) : [];
		return {
			sessionId,
			client: turn.client ?? null,
			startedAt: turn.startedAt,
			scope: {kind: 'turn', sessionId, from, to},
			isLatest: to === Number.MAX_SAFE_INTEGER,
			isRecent: isRecent(turn),
			prompt: prompt?.slice(0, LONGEST_TURN_TEXT) ?? null,
			reply: reply?.slice(0, LONGEST_TURN_TEXT) ?? null,
			files: files.map(({path}) => path),
			commits: own.map(({hash, subject}) => ({hash, subject})),
			errors: errors.get(turn) ?? 0,
			isComplete: unchecked.length === 0 || ids.length + unmerged.length === 0,
			unreviewedHunks: unreviewed.get(turn) ?? 0,
			tests: testsOfTurn(turn.runs, allRuns, upToNext),
			concerns: concernsOf(turn),
		};
	}

	const turns: TurnVerdict[] = [];
	for (const ofSession of groupBy(chosen, turn => turn.sessionId).values()) {
		const words = await wordsOfTurns(ofSession, transcripts);
		for (const [at, turn] of ofSession.entries()) turns.push(await verdictOf(turn, words[at]));
	}
	const chosenIds = new Set(chosen.flatMap(turn => turn.edits.map(({id}) => id)));
	return {
		turns: turns.sort((a, b) => a.startedAt - b.startedAt),
		earlierTurns: wanted.length - chosen.length,
		unreviewed: {hunks: hunks.length, files: filesToReview},
		unchecked,
		hasOpenItems: hasOpenItems({failingTests: failing, concerns: standing.concerns}),
		otherErrors: causes.filter(ids => !ids.some(id => chosenIds.has(id))).length,
		otherFailingTests: countFailing(failing) - countFailing(chosen.flatMap(failingOf)),
		otherConcerns: standing.concerns.length - chosen.flatMap(concernsOf).length,
	};
}
