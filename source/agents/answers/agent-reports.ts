/** Puts together what an agent is told. Invariant: nothing counts as told unless the hook is still there to take it. */

import type {Checks} from '../../checks/checks.js';
import {DeliveryTracker} from '../../checks/diagnostics/delivery-tracker.js';
import type {LiveChecks} from '../../checks/live-checks.js';
import type {LiveHistory} from '../../history/live-history.js';
import type {HookCaller, SessionLiveness} from '../../model/agent-events.js';
import {isError, isErrorOrWarning} from '../../model/counts.js';
import type {Drain, Problem} from '../../model/problems.js';
import {formatDiagnosticsBlock} from '../../model/words/diagnostics.js';
import {memoized} from '../../system/collections.js';
import {inTime} from '../../system/in-time.js';
import type {AgentState} from './agent-state.js';
import type {FileNames} from './file-names.js';
import {moreNotice, pathsNotice, STILL_CHECKING, STILL_LINTING, stopNotice, undoNotice} from './notices.js';
import type {Finished} from './result-wait.js';
import {ResultWait} from './result-wait.js';

const NOTHING: Drain = {files: [], problems: [], more: 0};

export const within = (caller: HookCaller, work: Promise<unknown>): Promise<boolean> =>
	inTime(work, caller.deadline - Date.now());

export async function resultWithin<Result>(caller: HookCaller, work: Promise<Result>): Promise<Result | undefined> {
	return (await within(caller, work)) ? work : undefined;
}

export interface ReportParts {
	history: LiveHistory;
	live: LiveChecks;
	fileNames: FileNames;
	/** Hands over a session's comments, as far as they fit in that many characters. */
	takeComments(sessionId: string, room: number): string[];
	isAlive: SessionLiveness;
}

type Notices = (string | undefined)[];

export class AgentReports {
	readonly #checks: Checks;
	readonly #results: ResultWait;

	constructor(private readonly parts: ReportParts) {
		this.#checks = parts.live.checks;
		this.#results = new ResultWait(this.#checks);
	}

	/** Of the problems that have come with the changes that `caughtUp` records. `place` says where, if not in its own tree. */
	async afterChanges(
		state: AgentState,
		caller: HookCaller,
		caughtUp: Promise<unknown>,
		place?: string,
	): Promise<string | undefined> {
		const checks = this.#checks;
		const undos = caughtUp.then(() => this.#undoNotices(state));
		const [finished, takeUndoNotices] = await Promise.all([
			this.#waitForResults(state, caller, caughtUp),
			resultWithin(caller, undos),
		]);
		if (!caller.isWaiting()) return undefined;
		const isDue = (problem: Problem) => isErrorOrWarning(problem) && this.#isFinal(problem, finished);
		const drain = state.drain(checks.problemFiles, memoized(this.parts.isAlive), isDue);
		const coverage = finished === 'none' ? [] : state.takeUncheckedNotices(path => checks.whyUnchecked(path));
		const pending = {all: undefined, compilers: STILL_LINTING, none: STILL_CHECKING}[finished];
		return this.#tell(state, caller, drain, [...coverage, pending, ...(takeUndoNotices?.() ?? [])], place);
	}

	async atPrompt(state: AgentState, caller: HookCaller): Promise<string | undefined> {
		const takeNotices = await resultWithin(caller, this.#undoNotices(state));
		return takeNotices && caller.isWaiting() ? this.#tell(state, caller, NOTHING, takeNotices()) : undefined;
	}

	async atStop(state: AgentState, caller: HookCaller, maySendBack: boolean): Promise<string | undefined> {
		const finished = maySendBack ? await this.#waitForResults(state, caller, this.parts.live.catchUp()) : 'none';
		this.#checks.servers.turnEnded();
		if (!caller.isWaiting()) return undefined;
		return (
			(finished !== 'none' && this.#sendBack(state, caller, finished)) || this.#tell(state, caller, NOTHING, [])
		);
	}

	#waitForResults(state: AgentState, caller: HookCaller, caughtUp: Promise<unknown>): Promise<Finished> {
		return this.#results.until(caller, caughtUp, () => state.hasUntoldErrors(this.#checks.problemFiles));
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
		return () => {
			if (state.memory.undosToldThrough >= latestId) return [];
			state.memory.undosToldThrough = latestId;
			return [undoNotice(undos, 'undo', differing), undoNotice(undos, 'redo', differing)];
		};
	}

	#sendBack(state: AgentState, caller: HookCaller, finished: Finished): string | undefined {
		const {problemFiles: files, servers} = this.#checks;
		const errors = files.flatMap(file => file.problems).filter(each => each.isNew && isError(each));
		// A linter that is behind may not have seen the fix.
		const isKnown = ({server}: Problem) => finished === 'all' || !servers.isLinter(server);
		const own = new Set(errors.filter(each => isKnown(each) && state.caused(each)));
		const sentBackFor = new Set(state.memory.sentBackFor);
		if ([...own].every(({id}) => sentBackFor.has(id))) return undefined;
		state.memory.sentBackFor = Array.from(own, ({id}) => id);
		// It has been told of them before, so they go through a registry of their own.
		const drain = new DeliveryTracker(this.parts.live.uriOf).drain(files, problem => own.has(problem));
		return this.#tell(state, caller, drain, [stopNotice(own.size)]);
	}

	#tell(
		{agent}: AgentState,
		caller: HookCaller,
		drain: Drain,
		notices: Notices,
		place?: string,
	): string | undefined {
		const {fileNames, takeComments, live} = this.parts;
		const block = drain.files.length > 0 && formatDiagnosticsBlock(drain.files);
		const paths = pathsNotice(drain, name => fileNames.isAmbiguous(name));
		const parts = [block, paths, drain.more > 0 && moreNotice(drain.more), ...notices].filter(Boolean);
		const report = parts.length > 0 ? [...parts, place].filter(Boolean) : [];
		const room = caller.longestMessage - report.join('\n').length;
		// A subagent may be about to end, and its session is who the person talks to.
		const comments = agent.agentId === null ? takeComments(agent.sessionId, room) : [];
		const text = [...report, ...comments].join('\n');
		if (text === '') return undefined;
		live.feed.add(drain, {agent, text});
		return text;
	}
}
