import type {HookAnswer, HookCaller, HookEvent} from '../model/agent-events.js';
import type {AgentNames} from '../model/agent-id.js';
import type {Config} from '../model/config.js';
import type {EngineEvent} from '../model/events.js';
import type {Model} from '../model/model.js';
import type {SessionStatus, SessionTitle, TreeActions} from '../model/repository.js';
import type {ModelPatch} from './model-patch.js';

/** What command-line flags add to an instance's config. */
export type InstanceFlags = Pick<Config, 'servers' | 'stopHook'>;

export const NO_FLAGS: InstanceFlags = {servers: [], stopHook: false};

export const withFlags = <Base extends InstanceFlags>(base: Base, flags: InstanceFlags): Base => ({
	...base,
	servers: [...flags.servers, ...base.servers],
	stopHook: flags.stopHook || base.stopHook,
});

export interface StartOptions {
	/** A hook has no use for an instance without a socket, nor `watch` for one without a store. */
	neededBy: 'hook' | 'command' | 'watch' | 'screen';
	flags: InstanceFlags;
}

export interface Greeting {
	pid: number;
	version: string;
	flags: InstanceFlags;
	/** The user's config as the instance read it. */
	config: Config;
}

/** After `replaced` and `failed`, whoever still needs an instance starts another. */
export type EndReason = 'stopped' | 'replaced' | 'failed';

export interface HookLimits extends Pick<HookCaller, 'startedAt' | 'longestMessage' | 'countsBytes'> {
	budgetMs: number;
}

export interface EventBatch {
	events: EngineEvent[];
	agentNames: AgentNames;
}

/** How long `waitForChange` waits at most, so that a viewer can tell a quiet instance from a stalled one. */
export const HEARTBEAT_MS = 5000;

/**
 * For a screen or `watch`, which keeps the instance running while it is attached.
 * Invariant: a viewer asks for all that it gets, so one that stops reading holds nothing up.
 */
export interface ViewerMethods {
	attach(wantsEvents: boolean): Promise<void>;
	waitForChange(): Promise<void>;
	/** How the model differs from the last one that this viewer got. A large difference takes several calls. */
	modelPatch(): Promise<{patch: ModelPatch; isLast: boolean}>;
	/** Waits for at least one. */
	nextEvents(): Promise<EventBatch>;
	/** Resolves when the instance is told to end. */
	waitForEnd(): Promise<EndReason>;
	/** Gives the last events, and whether the instance ends now that this viewer has gone. */
	detach(): Promise<EventBatch & {isEnding: boolean}>;
}

export type InstanceStatus = Pick<Model, 'servers' | 'errors' | 'lastHookAt' | 'counts'> & {
	isComplete: boolean;
	failingTests: number;
	concerns: number;
};

/** The requests that a running instance answers. */
export interface InstanceMethods extends TreeActions, ViewerMethods {
	greet(): Promise<Greeting>;
	answerHook(event: HookEvent, limits: HookLimits): Promise<HookAnswer>;
	status(): Promise<InstanceStatus>;
	/** An instance has the clients' readers loaded, which would take a command longer than the reading. */
	readTitles(sessions: readonly SessionStatus[]): Promise<SessionTitle[]>;
	/** The connection closes when the process has ended. */
	stop(reason: EndReason): Promise<void>;
}
