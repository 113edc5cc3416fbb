/** Takes a hook's event to the instances that it concerns, and starts them if it may. It keeps to the budget itself. */
import type {AgentAdapter, Hook} from '../agents/adapter.js';
import {dueFor} from '../agents/due-comments.js';
import {removeOldSessionFiles} from '../agents/session-files.js';
import type {HookAnswer, HookEvent} from '../model/agent-events.js';
import {STOP_LIMIT_MS} from '../model/config.js';
import {hookBudgetMs} from '../project/hook-budget.js';
import type {ErrorMessage} from '../system/errors.js';
import {describeError, UserError} from '../system/errors.js';
import {inTime} from '../system/in-time.js';
import {printableLine} from '../system/printable.js';
import {
	type AgentRecord,
	ANY_AGENT,
	readAgentRecords,
	removeAgentRecord,
	removeOutdatedRecords,
	writeAgentRecord,
} from './agent-records.js';
import type {Instance} from './client.js';
import {ConnectionLost, connectToInstance, InstanceTimeout} from './client.js';
import type {HookProjects} from './hook-projects.js';
import type {HookLimits} from './protocol.js';
import {NO_FLAGS} from './protocol.js';
import type {SessionStart} from './session-starts.js';
import {trustFromSession} from './session-trust.js';
import {isOutdated, reachInstance} from './start.js';
import {isRetryDue, markTold, startFailureOf} from './start-failures.js';
import {noteSuccession} from './succession.js';

/** A stalled instance costs no more than this. */
const GREETING_PATIENCE_MS = 2000;
/** What the process needs to print and exit. */
const EXIT_MS = 40;
/** A client cuts a long message short, so further trees wait for the next hook. */
const MOST_OTHER_TREES = 1;
/** With less time left, an answer could come too late to be printed. */
const SHORTEST_ASKING_MS = 500;

export interface HookRun {
	client: AgentAdapter;
	hook: Hook;
	session: SessionStart;
	projects: HookProjects;
	/** Whether it is a hook that starts instances. */
	starts: boolean;
	startedAt: number;
}

/** One event on its way to one project. */
interface Delivery {
	event: HookEvent;
	root: string;
	mayStart: boolean;
	limits: HookLimits;
	/** What has come so far. It is printed when the budget runs out. */
	answer: HookAnswer;
}

function recordActivity({client, hook, projects, starts, startedAt}: HookRun): AgentRecord | undefined {
	const {activity, event} = hook;
	if (!activity) return undefined;
	const {isOfAnyAgent, ...facts} = activity;
	const agent = isOfAnyAgent ? {...hook.agent, agentId: ANY_AGENT} : hook.agent;
	const record: AgentRecord = {...agent, ...facts, client: client.name, root: projects.home, starts, at: startedAt};
	if (agent.agentId === null && event?.kind === 'stop') record.rest = 'stopping';
	else if (agent.agentId === null && facts.state === 'done') record.rest = 'idle';
	writeAgentRecord(record);
	if (event?.kind === 'session-start') noteSuccession(record, event.how === 'cleared');
	return record;
}

/** Only the answer to a stop says whether the turn is over. */
function recordStop(record: AgentRecord, isSentBack: boolean): void {
	writeAgentRecord(
		isSentBack ? {...record, state: 'working', rest: undefined, at: Date.now()} : {...record, rest: 'idle'},
	);
}

/** The person hears of a failed start once. They hear of any failure when a session or a turn begins. */
function failureNotice({root, event, mayStart}: Delivery, latest: ErrorMessage): string | undefined {
	const failure = mayStart ? startFailureOf(root) : undefined;
	const isDue = event.kind === 'session-start' || (failure ? !failure.isTold : event.kind === 'prompt');
	if (!isDue) return undefined;
	if (failure) markTold(failure);
	return `sidelight is not recording or checking ${printableLine(root)}.\n${describeError(failure?.error ?? latest)}`;
}

async function instanceFor({root, mayStart, event, answer}: Delivery): Promise<Instance | undefined> {
	const running = await connectToInstance(root, GREETING_PATIENCE_MS);
	if (!mayStart || (running && !isOutdated(running))) return running;
	running?.close();
	const failure = startFailureOf(root);
	if (failure && !isRetryDue(failure)) throw new UserError(failure.error);
	if (event.kind === 'before-call' && event.call)
		answer.forPerson = `sidelight had not started on ${printableLine(root)} yet, so what this call changes may be neither undoable nor checked.`;
	return reachInstance(root, {neededBy: 'hook', flags: NO_FLAGS, patienceMs: GREETING_PATIENCE_MS});
}

async function deliver(delivery: Delivery, triesLeft = 2): Promise<void> {
	try {
		const instance = await instanceFor(delivery);
		delivery.answer = (await instance?.call.answerHook(delivery.event, delivery.limits)) ?? {};
	} catch (error) {
		if (!(error instanceof UserError)) throw error;
		// It was just ending, or has been killed.
		if (error instanceof ConnectionLost)
			return delivery.mayStart && triesLeft > 0 ? deliver(delivery, triesLeft - 1) : undefined;
		delivery.answer.forPerson =
			failureNotice(delivery, error.details) ??
			(error instanceof InstanceTimeout ? delivery.answer.forPerson : undefined);
	}
}

/** A main agent also hears what its finished subagents have left broken in worktrees of their own. */
async function askSubagentsTrees(
	{agent, kind, at}: HookEvent,
	roots: readonly string[],
	prepare: (root: string, event: HookEvent) => Delivery,
): Promise<void> {
	if (agent.agentId !== null || (kind !== 'prompt' && kind !== 'after-call')) return;
	let treesTold = 0;
	for (const record of readAgentRecords(agent.sessionId)) {
		if (record.agentId === null || record.state !== 'done' || treesTold >= MOST_OTHER_TREES) continue;
		if (!roots.includes(record.root)) {
			const delivery = Object.assign(prepare(record.root, {kind: 'subagent-returned', agent, at}), {
				mayStart: false,
			});
			await deliver(delivery);
			if (delivery.answer.forAgent) treesTold++;
		}
		removeAgentRecord(record);
	}
}

/** Comments wait in the tree of their file, such as a subagent's worktree, which the session's own hooks may never reach. */
function otherTreesWithComments({agent, kind}: HookEvent, roots: readonly string[]): Set<string> {
	const canHear = agent.agentId === null && (kind === 'prompt' || kind === 'after-call' || kind === 'stop');
	const trees = canHear ? dueFor(agent.sessionId).map(({root}) => root) : [];
	return new Set(trees.filter(root => !roots.includes(root)));
}

/** Where the session began and where its agent works, a diff or an undo of its turn has to name the other projects. */
function notesOfOtherProjects(
	event: HookEvent,
	{roots, home, first = home}: HookProjects,
): [root: string, event: HookEvent][] {
	if (event.kind !== 'after-call' || !event.call) return [];
	const {call} = event;
	const notes = [...new Set([first, home])].map(root => ({root, projects: roots.filter(other => other !== root)}));
	return notes
		.filter(({projects}) => projects.length > 0)
		.map(({root, projects}) => [root, {...event, kind: 'worked-elsewhere', call, projects}]);
}

export async function deliverHook(run: HookRun): Promise<HookAnswer> {
	const {client, hook, session, projects, starts, startedAt} = run;
	const record = recordActivity(run);
	if (!hook.event) return {};
	const {turnStartedAt} = session;
	const event = {...hook.event, turn: turnStartedAt ? {client: client.name, startedAt: turnStartedAt} : undefined};
	if (event.kind === 'session-start') {
		removeOutdatedRecords();
		removeOldSessionFiles();
	}
	if (starts) trustFromSession(client, session, projects.roots);

	const {longestMessage, countsBytes} = client;
	const limits = {startedAt, budgetMs: hookBudgetMs(), longestMessage, countsBytes};
	const longestMs = Math.max(limits.budgetMs, event.kind === 'stop' ? STOP_LIMIT_MS : 0);
	const mayStart = starts && event.kind !== 'asking' && event.kind !== 'hooks-done';
	const deliveries: Delivery[] = [];
	function prepare(root: string, each: HookEvent): Delivery {
		const delivery = {event: each, root, mayStart, limits, answer: {}};
		deliveries.push(delivery);
		return delivery;
	}
	const asking = Promise.all([
		...projects.roots.map(root => deliver(prepare(root, event))),
		...notesOfOtherProjects(event, projects).map(([root, note]) => deliver(prepare(root, note))),
		askSubagentsTrees(event, projects.roots, prepare),
	]);
	const timeLeft = () => startedAt + longestMs - EXIT_MS - Date.now();
	await inTime(asking, timeLeft());
	const joined = (part: keyof HookAnswer) =>
		deliveries
			.map(({answer}) => answer[part])
			.filter(Boolean)
			.join('\n') || undefined;
	for (const root of otherTreesWithComments(event, projects.roots)) {
		// They may fill a whole message.
		if (joined('forAgent') || timeLeft() < SHORTEST_ASKING_MS) break;
		const delivery = prepare(root, {kind: 'comments-wanted', agent: event.agent, at: event.at});
		delivery.limits = {...limits, startedAt: Date.now(), budgetMs: Math.min(limits.budgetMs, timeLeft())};
		await inTime(deliver(delivery), timeLeft());
	}
	if (record?.rest === 'stopping') recordStop(record, !!joined('forAgent'));
	return {forAgent: joined('forAgent'), forPerson: joined('forPerson')};
}
