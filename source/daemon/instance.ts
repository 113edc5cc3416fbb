/** One engine with its socket. Invariant: it answers each client on its own, so none can hold up another. */
import assert from 'node:assert';
import type {Socket} from 'node:net';
import {HookKeeper} from '../agents/hook-keeper.js';
import {readTitles} from '../agents/session-titles.js';
import {projectTranscripts} from '../agents/transcript-source.js';
import {Engine} from '../engine/engine.js';
import {ProjectFolder} from '../history/recorder/project-folder.js';
import type {HookAnswer, HookEvent} from '../model/agent-events.js';
import {agentKey} from '../model/agent-id.js';
import {type Config, STOP_LIMIT_MS} from '../model/config.js';
import {countFailing} from '../model/counts.js';
import type {EngineApi} from '../model/engine-api.js';
import type {EngineEvent} from '../model/events.js';
import {socketPath} from '../project/places.js';
import {logBug} from '../system/bug-log.js';
import {isSystemError, messageOf, UserError, unlessSystemError} from '../system/errors.js';
import {readJsonFile, removeFile} from '../system/json-file.js';
import {VERSION} from '../system/version.js';
import {isSessionAlive, latestLiveSession, liveAgents} from './agent-records.js';
import {claim} from './claim.js';
import {Lifetime} from './lifetime.js';
import type {HookLimits} from './protocol.js';
import {
	type EndReason,
	type InstanceMethods,
	type StartOptions,
	type ViewerMethods,
	withFlags,
} from './protocol.js';
import {listen, serve} from './server.js';
import {pidFileOf} from './socket.js';
import {forgetStartFailure, rememberStartFailure} from './start-failures.js';
import {eventsSoFar, Viewer} from './viewers.js';

// What the hook's process needs to pass an answer on and exit.
const RETURN_TRIP_MS = 150;

/** These neither set the engine going nor count as a use of it. */
const PASSIVE = new Set(['greet', 'status', 'readTitles', 'stop']);
const OF_VIEWERS = new Set(['attach', 'waitForChange', 'modelPatch', 'nextEvents', 'waitForEnd', 'detach']);

export class RunningInstance {
	readonly engine: EngineApi;
	/** Resolves when it should end: it has been told to, has failed, or is needed no longer. */
	readonly isDue: Promise<EndReason>;
	end: (reason: EndReason) => void = () => {};
	readonly #host: Engine;
	readonly #hookKeeper: HookKeeper;
	readonly #lifetime: Lifetime;
	readonly #eventsSoFar: () => EngineEvent[];
	/** By `agentKey`, those that have sent a hook. */
	readonly #agents = new Set<string>();
	#folder: ProjectFolder | undefined;
	#running: Promise<void> | undefined;
	#failure: UserError | undefined;
	#isStopping = false;
	#stopListening: (() => void) | undefined;

	constructor(
		private readonly root: string,
		private readonly config: Config,
		private readonly options: StartOptions,
	) {
		this.#host = new Engine(root, withFlags(config, options.flags), {
			transcripts: projectTranscripts(root),
			isAlive: isSessionAlive,
			latestSession: () => latestLiveSession(root),
			onEnd: reason => this.end(reason),
		});
		this.#hookKeeper = new HookKeeper(root);
		this.engine = this.#host.api;
		this.#eventsSoFar = eventsSoFar(this.engine);
		this.isDue = new Promise(resolve => {
			this.end = resolve;
		});
		this.#lifetime = new Lifetime({
			root,
			idleMs: config.idleMinutes * 60_000,
			hasLiveSession: () =>
				liveAgents().some(agent => agent.starts && (agent.root === root || this.#agents.has(agentKey(agent)))),
			onTick: () => {
				this.#keepHooks(false);
				// The person's commit closes concerns, and no event tells of one.
				if (this.engine.getModel().concerns.length > 0) void this.engine.actions.concerns();
			},
			end: reason => this.end(reason),
		});
	}

	/** Takes the store and opens the socket. Resolves to false if another instance has the project. */
	async open(): Promise<boolean> {
		const {neededBy} = this.options;
		this.#folder = unlessSystemError(() => new ProjectFolder(this.root));
		const outcome = await claim(this.root, () => this.#host.open());
		if (outcome.kind === 'running') {
			outcome.instance.close();
			return false;
		}
		if (outcome.kind === 'unusable' && neededBy === 'watch') throw new UserError(outcome.error);
		try {
			this.#stopListening = await listen(this.root, socket => this.serve(socket));
		} catch (error) {
			if (!isSystemError(error)) throw error;
			const unreachable = {
				cause: `The hook and other commands cannot reach this instance: ${messageOf(error)}`,
				nextStep: 'Set SIDELIGHT_STATE_DIR to a writable folder on a local disk.',
			};
			if (neededBy === 'hook' || neededBy === 'command') throw new UserError(unreachable);
			this.#host.history.health.add(unreachable);
		}
		return true;
	}

	/** Resolves once every change can be undone. It waits for the first request, so that a viewer misses no event. */
	run(): Promise<void> {
		this.#running ??= this.#host.run().then(
			() => forgetStartFailure(this.root),
			error => {
				// A start that a stop cuts short has not failed, and must not keep the next hook from trying.
				if (this.#isStopping) return;
				this.#failure = error instanceof UserError ? error : new UserError(logBug(error, 'starting'));
				rememberStartFailure(this.root, this.#failure.details);
				this.end('stopped');
			},
		);
		return this.#running;
	}

	/** `isViewer`: it counts as one before it has attached. */
	serve(socket: Socket, isViewer = false): void {
		const methods: InstanceMethods = {
			...this.engine.actions,
			...this.#viewerMethods(socket),
			answerHook: (event, limits) => this.#answerHook(socket, event, limits),
			status: async () => {
				const {servers, errors, lastHookAt, counts, isChecking, unchecked, failingTests, concerns} =
					this.engine.getModel();
				const isComplete = !isChecking && !unchecked.some(each => each.incomplete);
				const open = {failingTests: countFailing(failingTests), concerns: concerns.length};
				return {servers, errors, lastHookAt, counts, isComplete, ...open};
			},
			readTitles,
			greet: async () => ({pid: process.pid, version: VERSION, flags: this.options.flags, config: this.config}),
			stop: async reason => this.end(reason),
		};
		if (isViewer) this.#lifetime.addViewer(socket);
		socket.on('close', () => this.#lifetime.remove(socket));
		serve(socket, {
			methods,
			handle: (name, work) => this.#handle(socket, name, work).finally(() => this.#hangUpIfReplaced(socket, name)),
			onBug: this.#host.history.health.reportBug,
		});
	}

	async stop(): Promise<void> {
		this.#isStopping = true;
		this.#lifetime.stop();
		this.#stopListening?.();
		this.#stopListening = undefined;
		await this.#host.stop();
		this.#folder?.close();
		this.#folder = undefined;
		const pidFile = pidFileOf(socketPath(this.root));
		if (readJsonFile(pidFile)?.pid === process.pid) removeFile(pidFile);
	}

	async #answerHook(socket: Socket, event: HookEvent, {budgetMs, ...limits}: HookLimits): Promise<HookAnswer> {
		this.#agents.add(agentKey(event.agent));
		if (event.kind === 'before-call' || event.kind === 'after-call') this.#keepHooks(event.kind === 'after-call');
		const dueAfter = (limitMs: number) => limits.startedAt + limitMs - RETURN_TRIP_MS;
		const {forAgent, forPerson} = await this.engine.actions.answerHook(event, {
			...limits,
			deadline: dueAfter(budgetMs),
			stopDeadline: dueAfter(Math.max(budgetMs, STOP_LIMIT_MS)),
			isWaiting: () => socket.writable,
		});
		return {forAgent, forPerson: [forPerson, this.#hookKeeper.takeNotice()].filter(Boolean).join('\n')};
	}

	#keepHooks(isAfterCall: boolean): void {
		try {
			this.#hookKeeper.look(isAfterCall);
		} catch (error) {
			this.#host.history.health.reportBug(error, 'looking after the hooks');
		}
	}

	async #handle(socket: Socket, name: string, work: () => Promise<unknown>): Promise<unknown> {
		if (PASSIVE.has(name)) return work();
		void this.run();
		const [outcome] = await Promise.allSettled([
			OF_VIEWERS.has(name) ? work() : this.#lifetime.whileAnswering(socket, work),
		]);
		if (this.#failure) throw this.#failure;
		if (outcome.status === 'rejected') throw outcome.reason;
		return outcome.value;
	}

	/** What it knows is of a folder that is no longer at the project's path, so a caller is better off with no instance. */
	#hangUpIfReplaced(socket: Socket, name: string): void {
		if (OF_VIEWERS.has(name) || this.#folder?.state !== 'replaced') return;
		this.end('replaced');
		socket.destroy();
	}

	#viewerMethods(socket: Socket): ViewerMethods {
		const {engine} = this;
		let viewer: Viewer | undefined;
		const attached = (): Viewer => viewer ?? assert.fail('The client has not attached.');
		socket.on('close', () => viewer?.close());
		return {
			attach: async wantsEvents => {
				viewer ??= new Viewer(engine, wantsEvents ? this.#eventsSoFar() : undefined);
				if (!socket.destroyed) this.#lifetime.addViewer(socket);
			},
			waitForChange: () => attached().waitForChange(),
			modelPatch: async () => attached().modelPatch(),
			nextEvents: () => attached().nextEvents(),
			waitForEnd: () => this.isDue,
			detach: async () => {
				if (!engine.getModel().snapshot) await engine.actions.catchUp();
				return {...attached().takeEvents(), isEnding: this.#lifetime.remove(socket)};
			},
		};
	}
}
