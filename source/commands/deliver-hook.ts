/** Takes a hook's payload to the instances that it concerns, and starts one if it may. It keeps to the budget itself. */

import {activityOf} from '../agents/claude-code/agent-activity.js';
import {agentIn, answerIn, hookEventOf, hookOutput} from '../agents/claude-code/payload.js';
import {
	ANY_AGENT,
	readAgentRecords,
	removeAgentRecord,
	removeOutdatedRecords,
	writeAgentRecord,
} from '../daemon/agent-records.js';
import {ConnectionLost, connectToInstance, type Instance, ignoreUserError, NoAnswer} from '../daemon/client.js';
import {NO_FLAGS} from '../daemon/protocol.js';
import {isOutdated, reachInstance} from '../daemon/start.js';
import {isRetryDue, markTold, startFailureOf} from '../daemon/start-failures.js';
import type {HookAnswer, HookEvent} from '../model/agent-events.js';
import {hookBudgetMs} from '../project/hook-budget.js';
import {describeError, type ErrorMessage, UserError} from '../system/errors.js';
import {inTime} from '../system/in-time.js';
import {printableLine} from '../system/printable.js';
import type {HookProjects} from './hook-project.js';

/** A stalled instance costs no more than this. */
const GREETING_PATIENCE_MS = 2000;
/** What the process needs to print and exit. */
const EXIT_MS = 40;
/** The client moves a longer message to a file, so further trees wait for the next hook. */
const MOST_OTHER_TREES = 1;

interface Delivery {
	payload: object;
	event: HookEvent;
	root: string;
	mayStart: boolean;
	startedAt: number;
	budgetMs: number;
	/** What has come so far. It is printed when the budget runs out. */
	answer: HookAnswer;
}

function recordActivity(payload: object, root: string, starts: boolean, at: number): void {
	const [agent, activity] = [agentIn(payload), activityOf(payload)];
	if (!agent || !activity) return;
	const {isOfSender, ...facts} = activity;
	writeAgentRecord({...agent, ...(!isOfSender && {agentId: ANY_AGENT}), ...facts, root, starts, at});
}

const notWatching = (root: string, error: ErrorMessage): string =>
	`sidelight is not recording or checking ${printableLine(root)}.\n${describeError(error)}`;

/** The person hears of a failure once, and again when a session begins. */
function failureNotice({root, event}: Delivery, latest?: ErrorMessage): string | undefined {
	const failure = startFailureOf(root);
	const error = failure?.error ?? latest;
	if (!error || (event.kind !== 'session-start' && (!failure || failure.isTold))) return undefined;
	if (failure) markTold(failure);
	return notWatching(root, error);
}

async function instanceFor(delivery: Delivery): Promise<Instance | undefined> {
	const {root, mayStart, event, answer} = delivery;
	const running = await connectToInstance(root, GREETING_PATIENCE_MS);
	if (!mayStart || (running && !isOutdated(running))) return running;
	running?.close();
	const failure = startFailureOf(root);
	if (failure && !isRetryDue(failure)) throw new UserError(failure.error);
	if (event.kind === 'before-call' && event.call)
		answer.forPerson = `sidelight had not started on ${printableLine(root)} yet, so what this call changes may be neither undoable nor checked.`;
	return reachInstance(root, {neededBy: 'hook', flags: NO_FLAGS, patienceMs: GREETING_PATIENCE_MS});
}

function add(answer: HookAnswer, forAgent: string | undefined): void {
	answer.forAgent = [answer.forAgent, forAgent].filter(Boolean).join('\n');
}

async function askOwnTree(delivery: Delivery, triesLeft = 2): Promise<void> {
	const {payload, startedAt, budgetMs, answer, mayStart} = delivery;
	try {
		const instance = await instanceFor(delivery);
		const {forAgent, forPerson} = answerIn(await instance?.call.hook(payload, startedAt, budgetMs));
		answer.forPerson = forPerson;
		add(answer, forAgent);
	} catch (error) {
		if (!(error instanceof UserError)) throw error;
		// It was just ending, or has been killed.
		if (error instanceof ConnectionLost)
			return mayStart && triesLeft > 0 ? askOwnTree(delivery, triesLeft - 1) : undefined;
		if (mayStart && !(error instanceof NoAnswer)) answer.forPerson = failureNotice(delivery, error.details);
	}
}

/** A main agent also hears what its finished subagents have left broken in worktrees of their own. */
async function askSubagentsTrees({event, root, startedAt, budgetMs, answer}: Delivery): Promise<void> {
	const {agent, kind} = event;
	if (agent.agentId !== null || (kind !== 'prompt' && kind !== 'after-calls')) return;
	let treesTold = 0;
	for (const record of readAgentRecords(agent.sessionId)) {
		if (record.agentId === null || record.state !== 'done' || treesTold >= MOST_OTHER_TREES) continue;
		const instance =
			record.root === root
				? undefined
				: await connectToInstance(record.root, GREETING_PATIENCE_MS).catch(ignoreUserError);
		const report = await instance?.call.subagentReport(agent, startedAt, budgetMs).catch(ignoreUserError);
		removeAgentRecord(record);
		add(answer, report);
		if (report) treesTold++;
	}
}

/** Resolves to the JSON to print, if any. */
export async function deliverHook(
	payload: object,
	{root, home}: HookProjects,
	starts: boolean,
): Promise<object | undefined> {
	const startedAt = Date.now() - process.uptime() * 1000;
	recordActivity(payload, home, starts, startedAt);
	const event = hookEventOf(payload, startedAt);
	if (!event) return undefined;
	if (event.kind === 'session-start') removeOutdatedRecords();
	const budgetMs = hookBudgetMs();
	const mayStart = starts && event.kind !== 'asking';
	const delivery: Delivery = {payload, event, root, mayStart, startedAt, budgetMs, answer: {}};
	const asking = Promise.all([askOwnTree(delivery), askSubagentsTrees(delivery)]);
	await inTime(asking, startedAt + budgetMs - EXIT_MS - Date.now());
	return hookOutput(payload, delivery.answer);
}
