/** Puts together what an agent is told. Invariant: nothing counts as told unless the hook is still there to take it. */

import {hash} from 'node:crypto';
import type {Checks} from '../../checks/checks.js';
import {DeliveryTracker} from '../../checks/diagnostics/delivery-tracker.js';
import type {LiveChecks} from '../../checks/live-checks.js';
import type {LiveHistory} from '../../history/live-history.js';
import type {HookAnswer, HookCaller, SessionLiveness} from '../../model/agent-events.js';
import type {Concern} from '../../model/concerns.js';
import {isErrorOrWarning} from '../../model/counts.js';
import type {LspFileDiagnostics} from '../../model/diagnostics.js';
import type {Drain, Problem} from '../../model/problems.js';
import type {FailedRun} from '../../model/test-failures.js';
import {formatDiagnosticsBlock, MAX_SUMMARY_LENGTH} from '../../model/words/diagnostics.js';
import {memoized} from '../../system/collections.js';
import {inTime} from '../../system/in-time.js';
import {firstBytesOf} from '../../system/words.js';
import type {AgentState} from './agent-state.js';
import type {MessageRoom} from './comment-message.js';
import type {FileNames} from './file-names.js';
import {
	CONCERNS_AT_STOP,
	concernsNotice,
	failingNotice,
	mendsNotice,
	moreNotice,
	otherTreeNotice,
	STILL_CHECKING,
	STILL_LINTING,
	stopNotice,
	UNFINISHED_AT_STOP,
	undoNotice,
} from './notices.js';
import type {Finished} from './result-wait.js';
import {ResultWait} from './result-wait.js';

const NOTHING: Drain = {files: [], problems: [], more: 0};

/** A drain holds one problem even if that is too long. */
const withShortMessages = (file: LspFileDiagnostics): LspFileDiagnostics => ({
	...file,
	diagnostics: file.diagnostics.map(each => ({...each, message: firstBytesOf(each.message, MAX_SUMMARY_LENGTH)})),
});

export const within = (caller: HookCaller, work: Promise<unknown>): Promise<boolean> =>
	inTime(work, caller.deadline - Date.now());

export async function resultWithin<Result>(caller: HookCaller, work: Promise<Result>): Promise<Result | undefined> {
	return (await within(caller, work)) ? work : undefined;
}

export interface ReportParts {
	history: LiveHistory;
	live: LiveChecks;
	fileNames: FileNames;
	root: string;
	comments: {
		hasDue(sessionId: string): boolean;
		/** Has them follow the edits that are on record. */
		refresh(): Promise<unknown>;
		/** As notices, which count as told from then on. */
		take(sessionId: string, room: MessageRoom): string[];
	};
	isAlive: SessionLiveness;
	concerns: {open: readonly Concern[]; whenIdle(): Promise<void>};
	failingTests(): readonly FailedRun[];
	/** Whether an agent that stops is sent back to all that it leaves open, and not only to errors that are news to it. */
	isStrict: boolean;
}

type Notices = (string | undefined)[];

interface Occasion {
	/** Of the call that has just ended. */
	toolUseId?: string;
	/** Whether the agent works in another tree. */
	isElsewhere?: boolean;
}

export class AgentReports {
	readonly #checks: Checks;
	readonly #results: ResultWait;

	constructor(private readonly parts: ReportParts) {
		this.#checks = parts.live.checks;
		this.#results = new ResultWait(this.#checks);
	}

	/** Of the problems that have come with the changes that `caughtUp` records. */
	async afterChanges(
		state: AgentState,
		caller: HookCaller,
		caughtUp: Promise<unknown>,
		{toolUseId, isElsewhere}: Occasion = {},
	): Promise<string | undefined> {
		const checks = this.#checks;
		const undos = caughtUp.then(() => this.#undoNotices(state));
		const [{finished, hasWaited}, takeUndoNotices] = await Promise.all([
			this.#waitForResults(state, caller, caughtUp, toolUseId),
			resultWithin(caller, undos),
			this.#placeComments(state, caller, caughtUp),
		]);
		await within(caller, this.parts.concerns.whenIdle());
		if (!caller.isWaiting()) return undefined;
		const isDue = (problem: Problem) => isErrorOrWarning(problem) && this.#isFinal(problem, finished);
		const drain = state.drain(checks.problemFiles, memoized(this.parts.isAlive), isDue, caller.countsBytes);
		const coverage = finished === 'none' ? [] : state.takeUncheckedNotices(path => checks.whyUnchecked(path));
		const delay = {all: undefined, compilers: STILL_LINTING, none: STILL_CHECKING}[finished];
		const pending = hasWaited ? state.takeDelayNotice(delay) : undefined;
		return this.#tell(
			state,
			caller,
			drain,
			[this.#takeConcerns(state), ...coverage, pending, ...(takeUndoNotices?.() ?? [])],
			isElsewhere,
		);
	}

	/** For an agent that works in another tree. */
	async commentsAlone(state: AgentState, caller: HookCaller): Promise<string | undefined> {
		await this.#placeComments(state, caller);
		return caller.isWaiting() ? this.#tell(state, caller, NOTHING, [], true) : undefined;
	}

	async atPrompt(state: AgentState, caller: HookCaller): Promise<string | undefined> {
		await this.#placeComments(state, caller);
		const takeNotices = await resultWithin(caller, this.#undoNotices(state));
		if (!takeNotices || !caller.isWaiting()) return undefined;
		return this.#tell(state, caller, NOTHING, [this.#takeConcerns(state), ...takeNotices()]);
	}

	/** `wasSentBack`: by any hook, since the agent last stopped of its own accord. */
	async atStop(state: AgentState, caller: HookCaller, wasSentBack: boolean): Promise<HookAnswer> {
		const {memory} = state;
		if (!wasSentBack) memory.isSentBack = false;
		const isChecked = memory.isSentBack || (await this.#waitForOwnEdits(state, caller));
		this.#checks.servers.turnEnded();
		await this.#placeComments(state, caller);
		if (!caller.isWaiting()) return {};
		const sendingBack = memory.isSentBack ? undefined : this.#sendBack(state, caller, isChecked);
		if (sendingBack) memory.isSentBack = true;
		const forAgent = sendingBack ?? this.#tell(state, caller, NOTHING, []);
		return {forAgent, forPerson: isChecked || forAgent ? undefined : UNFINISHED_AT_STOP};
	}

	/** Gives whether they have all been checked. An agent that has changed nothing waits for no server. */
	async #waitForOwnEdits(state: AgentState, caller: HookCaller): Promise<boolean> {
		const {live, concerns, isStrict} = this.parts;
		await within(caller, live.catchUp());
		if (!state.hasUncheckedEdits(!isStrict)) return true;
		const checked = this.#checks.whenChecked().then(() => concerns.whenIdle());
		return inTime(checked, caller.stopDeadline - Date.now());
	}

	/** So that the agent is given their lines as they are now. */
	async #placeComments({agent}: AgentState, caller: HookCaller, caughtUp?: Promise<unknown>): Promise<void> {
		const {comments, live} = this.parts;
		if (comments.hasDue(agent.sessionId)) await within(caller, (caughtUp ?? live.catchUp()).then(comments.refresh));
	}

	#ownConcerns(state: AgentState): Concern[] {
		return this.parts.concerns.open.filter(({author}) => state.answersFor(author));
	}

	#takeConcerns(state: AgentState): string | undefined {
		return concernsNotice(state.takeUnheard(this.#ownConcerns(state), ({id}) => id));
	}

	async #waitForResults(
		state: AgentState,
		caller: HookCaller,
		caughtUp: Promise<unknown>,
		toolUseId: string | undefined,
	): Promise<{finished: Finished; hasWaited: boolean}> {
		if (!(await within(caller, caughtUp))) return {finished: 'none', hasWaited: true};
		if (!state.hasReasonToWait(toolUseId)) return {finished: await this.#results.soFar(), hasWaited: false};
		const hasErrors = () => state.untoldErrors(this.#checks.problemFiles).length > 0;
		const {latestId} = this.parts.history.timeline;
		const finished = await this.#results.until(caller, hasErrors);
		if (caller.isWaiting()) state.noteAwaited(latestId);
		return {finished, hasWaited: true};
	}

	#isFinal(problem: Problem, finished: Finished): boolean {
		const checks = this.#checks;
		const isDone = finished === 'all' || (finished === 'compilers' && !checks.servers.isLinter(problem.server));
		return isDone || checks.isCurrent(problem);
	}

	/** Gives the way to take them, as they count as told only then. */
	async #undoNotices(state: AgentState): Promise<() => Notices> {
		const {timeline, recorder} = this.parts.history;
		const undos = state.untoldUndos;
		const {latestId} = timeline;
		const differing = new Set(undos.length > 0 ? await recorder.differingSince(state.memory.undosToldThrough) : []);
		const culprit = undos.length > 0 ? await recorder.culprit() : undefined;
		const guilty = culprit?.editIds.map(id => timeline.get(id)) ?? [];
		const isMended = guilty.every(edit => edit?.undone) && undos.some(({path}) => path === guilty[0]?.path);
		return () => {
			if (state.memory.undosToldThrough >= latestId) return [];
			state.memory.undosToldThrough = latestId;
			const mended = state.takeUnheard(culprit && isMended ? [culprit] : [], ({editIds}) => `mended ${editIds[0]}`);
			return [
				undoNotice(undos, 'undo', differing),
				...mended.map(mendsNotice),
				undoNotice(undos, 'redo', differing),
			];
		};
	}

	#sendBack(state: AgentState, caller: HookCaller, isChecked: boolean): string | undefined {
		const {isStrict, fileNames, isAlive} = this.parts;
		const files = this.#checks.problemFiles;
		// A checker that is behind may not have seen the fix.
		const isKnown = (problem: Problem) => isChecked || this.#checks.isCurrent(problem);
		// A subagent may still be at work in the background, and is sent back itself.
		const own = new Set(state.ownErrors(files, !isStrict).filter(isKnown));
		const sentBackFor = new Set(state.memory.sentBackFor);
		let drain: Drain;
		if (isStrict && [...own].some(({id}) => !sentBackFor.has(id))) {
			state.memory.sentBackFor = Array.from(own, ({id}) => id);
			// It may have been told of them before, so they go through a registry of their own.
			drain = new DeliveryTracker(fileNames.uriOf).drain(files, problem => own.has(problem), caller.countsBytes);
			state.noteTold(drain);
		} else {
			const untold = new Set(state.untoldErrors(files, true).filter(isKnown));
			drain =
				untold.size > 0 ? state.drain(files, isAlive, problem => untold.has(problem), caller.countsBytes) : NOTHING;
		}
		const notices = [
			...(drain.files.length > 0 ? [stopNotice(own.size)] : []),
			...(isStrict ? this.#takeUnfinished(state) : []),
		];
		return notices.length > 0
			? this.#tell(state, caller, drain, [...notices, this.#takeConcerns(state)])
			: undefined;
	}

	/** The failing tests and the concerns that it has not been sent back for. */
	#takeUnfinished(state: AgentState): string[] {
		const failing = this.parts.failingTests().filter(({run}) => state.answersFor(run));
		const failed = state.takeUnheard(failing, ({run, failures}) => {
			return `stop ${hash('sha1', JSON.stringify(failures.length > 0 ? failures : run.command), 'base64')}`;
		});
		const concerns = state.takeUnheard(this.#ownConcerns(state), ({id}) => `stop ${id}`);
		state.takeUnheard(concerns, ({id}) => id);
		const notices = [
			failingNotice(failed),
			concernsNotice(concerns),
			concerns.length > 0 ? CONCERNS_AT_STOP : undefined,
		];
		return notices.filter(notice => notice !== undefined);
	}

	#tell(
		{agent}: AgentState,
		caller: HookCaller,
		drain: Drain,
		notices: Notices,
		isElsewhere = false,
	): string | undefined {
		const {root, comments, live} = this.parts;
		const block =
			drain.files.length > 0 &&
			formatDiagnosticsBlock(caller.countsBytes ? drain.files.map(withShortMessages) : drain.files);
		const parts = [block, drain.more > 0 && moreNotice(drain.more), ...notices].filter(Boolean);
		const report = parts.length > 0 ? [...parts, isElsewhere && otherTreeNotice(root)].filter(Boolean) : [];
		const whole = caller.longestMessage;
		const sizeOf = caller.countsBytes ? Buffer.byteLength : (part: string) => part.length;
		const room = {whole, left: whole - sizeOf(report.join('\n')), sizeOf, root: isElsewhere ? root : undefined};
		// A subagent may be about to end, and its session is who the person talks to.
		const due = agent.agentId === null ? comments.take(agent.sessionId, room) : [];
		const text = [...report, ...due].join('\n');
		if (text === '') return undefined;
		live.feed.add(drain, {agent, text});
		return text;
	}
}
