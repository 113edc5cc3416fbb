/**
 * JSON-RPC with one server process.
 * Invariant: nothing waits forever. Once the server dies, hangs, floods or prints garbage, every wait rejects.
 */
import {join, relative} from 'node:path';
import {Writable} from 'node:stream';
import {setTimeout as pause} from 'node:timers/promises';
import {
	ConnectionError,
	createMessageConnection,
	type MessageConnection,
	ResponseError,
	StreamMessageReader,
	StreamMessageWriter,
} from 'vscode-jsonrpc/node';
import type {Registration, ServerCapabilities} from 'vscode-languageserver-protocol';
import {URI} from 'vscode-uri';
import {addTo} from '../../system/collections.js';
import {asFields} from '../../system/fields.js';
import {type Fault, faultOf, ServerFault, UnusableAnswer} from './faults.js';
import {floodMeter, watchOutput, watchSilence} from './health.js';
import {isWellFormed} from './message-shapes.js';
import type {ServerProcess} from './server-process.js';

/** RequestCancelled, ContentModified and ServerCancelled: a change overtook the request. */
const OVERTAKEN = [-32800, -32801, -32802];
const MOST_ATTEMPTS = 20;

const FLOOD_MESSAGES = 20_000;
/** The type of a log message that is only a trace. */
const TRACE = 4;
const SIGNS_OF_WORK = ['$/progress', 'textDocument/publishDiagnostics'];

export interface ConnectionOptions {
	project: string;
	files: number;
	silenceLimitMs: number;
	answer(method: string, params: unknown): unknown;
	onFault(fault: Fault): void;
}

export class Connection {
	capabilities: ServerCapabilities = {};
	/** What the server has registered since it started, by id. */
	readonly registrations = new Map<string, Registration>();
	readonly #rpc: MessageConnection;
	readonly #listeners = new Map<string, ((params: never) => void)[]>();
	readonly #waiting = new Set<{isDone(): boolean; resolve(): void; reject(fault: Fault): void}>();
	#silence: ReturnType<typeof watchSilence> | undefined;
	#fault: Fault | undefined;
	readonly #options: ConnectionOptions;

	constructor(
		readonly server: ServerProcess,
		options: ConnectionOptions,
	) {
		this.#options = options;
		const reader = new StreamMessageReader(server.stdout);
		reader.partialMessageTimeout = 0;
		// A failed write would surface as an unhandled rejection; the process's end is reported instead.
		const input = new Writable({
			write(chunk, _, done) {
				server.stdin.write(chunk);
				done();
			},
		});
		this.#rpc = createMessageConnection(reader, new StreamMessageWriter(input));
		watchOutput(server, reader, (what, output) => this.#misbehaved(what, output));

		const isFlood = floodMeter(FLOOD_MESSAGES + 10 * options.files);
		const hear = (method: string, params: unknown) =>
			this.guard(() => {
				// A checker may ask for a trace of what its server reads, which is as long as that list.
				const isTrace = method === 'window/logMessage' && asFields(params).type === TRACE;
				if (!isTrace && isFlood(1)) this.#misbehaved('flooded sidelight with messages');
				else if (isWellFormed(method, params)) this.#dispatch(method, params ?? {});
				else this.#misbehaved(`sent a malformed ${method}`, JSON.stringify(params));
			});
		this.#rpc.onNotification(hear);
		this.#rpc.onUnhandledProgress(params => hear('$/progress', params));
		this.#rpc.onRequest((method, params) => {
			hear(method, params);
			return this.guard(() => options.answer(method, params));
		});
		this.#rpc.listen();
		// The pause lets the server's last output arrive.
		void server.ended.then(how => pause(20).then(() => this.fail(new ServerFault('crash', how))));
	}

	get hasFailed(): boolean {
		return !!this.#fault;
	}

	registered(method: string): Registration[] {
		return [...this.registrations.values()].filter(each => each.method === method);
	}

	uri(path: string): string {
		return URI.file(join(this.#options.project, path)).toString();
	}

	/** Relative to the project, which it may lead out of. Undefined for anything but a file. */
	path(uri: string): string | undefined {
		const {scheme, fsPath} = URI.parse(uri);
		const path = relative(this.#options.project, fsPath);
		return scheme === 'file' && path ? path : undefined;
	}

	on<Params>(method: string, listener: (params: Params) => void): void {
		addTo(this.#listeners, method, listener);
	}

	/** Runs a handler of something that the server sent. An error in it ends the connection, as sidelight's own. */
	guard<Result>(handle: () => Result): Result | undefined {
		try {
			return this.#fault ? undefined : handle();
		} catch (error) {
			this.fail(error);
			return undefined;
		}
	}

	notify(method: string, ...params: [object?]): void {
		if (!this.#fault)
			this.#send(() => this.#rpc.sendNotification(method, ...params)).catch(error => this.fail(error));
	}

	async request<Result>(method: string, ...params: [object?]): Promise<Result> {
		for (let attempt = 1; ; attempt++) {
			try {
				const result = await this.#send(() => this.#rpc.sendRequest<Result>(method, ...params));
				this.sawWork();
				if (!isWellFormed(method, result)) throw new UnusableAnswer(`its answer to ${method} was malformed`);
				return result;
			} catch (error) {
				const isOvertaken = error instanceof ResponseError && OVERTAKEN.includes(error.code);
				if (!isOvertaken || attempt === MOST_ATTEMPTS) throw this.#fault ?? error;
				await pause(attempt * 20);
			}
		}
	}

	/** Resolves once the condition holds, testing it after each message from the server. */
	until(isDone: () => boolean): Promise<void> {
		if (this.#fault) return Promise.reject(this.#fault);
		if (isDone()) return Promise.resolve();
		return new Promise((resolve, reject) => this.#waiting.add({isDone, resolve, reject}));
	}

	/** Runs work that waits on the server, and rejects as soon as the server fails. */
	async supervise<Result>(work: () => Promise<Result>): Promise<Result> {
		if (this.#fault) throw this.#fault;
		const {silenceLimitMs} = this.#options;
		this.#silence = watchSilence(silenceLimitMs, () =>
			this.#misbehaved(`gave no answer for ${silenceLimitMs / 1000} s`),
		);
		let isOver = false;
		try {
			return await new Promise((resolve, reject) => {
				this.until(() => isOver).catch(reject);
				work().then(resolve, reject);
			});
		} finally {
			isOver = true;
			this.#silence.stop();
		}
	}

	sawWork(): void {
		this.#silence?.reset();
	}

	/** Ends every wait. Only the first fault counts. */
	fail(error: unknown): void {
		if (this.#fault) return;
		const fault = faultOf(error);
		if (fault.kind !== 'bug') this.server.remember(`\n${fault.output}`);
		this.#fault = fault;
		for (const waiter of this.#waiting) waiter.reject(fault);
		this.#waiting.clear();
		this.server.stdout.removeAllListeners('data').pause();
		this.#rpc.dispose();
		this.#options.onFault(fault);
	}

	async #send<Result>(write: () => Promise<Result>): Promise<Result> {
		try {
			return await write();
		} catch (error) {
			// A closed stream is noticed before the exit that explains it.
			if (error instanceof ConnectionError) await this.until(() => false);
			throw error;
		}
	}

	#misbehaved(what: string, output?: string): void {
		this.fail(new ServerFault('misbehaviour', what, output));
	}

	#dispatch(method: string, params: unknown): void {
		if (SIGNS_OF_WORK.includes(method)) this.sawWork();
		for (const listener of this.#listeners.get(method) ?? []) listener(params as never);
		for (const waiter of this.#waiting) {
			if (!waiter.isDone()) continue;
			this.#waiting.delete(waiter);
			waiter.resolve();
		}
	}
}
