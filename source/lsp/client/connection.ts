/**
 * JSON-RPC with one server process.
 * Invariant: nothing waits forever. Once the server dies, hangs, floods or prints garbage, every wait rejects.
 */

import {join, relative} from 'node:path';
import {Writable} from 'node:stream';
import {setTimeout as pause} from 'node:timers/promises';
import {
	createMessageConnection,
	type MessageConnection,
	ResponseError,
	StreamMessageReader,
	StreamMessageWriter,
} from 'vscode-jsonrpc/node';
import type {Registration, ServerCapabilities} from 'vscode-languageserver-protocol';
import {URI} from 'vscode-uri';
import {floodMeter, ServerFault, watchSilence} from './health.js';
import {watchOutput} from './output-watch.js';
import type {ServerProcess} from './server-process.js';

/** RequestCancelled, ContentModified and ServerCancelled: a change overtook the request. */
const OVERTAKEN = [-32800, -32801, -32802];
const MOST_ATTEMPTS = 20;

const FLOOD_MESSAGES = 20_000;
const TRACE = 4;
const SIGNS_OF_WORK = ['$/progress', 'textDocument/publishDiagnostics'];

export interface ConnectionOptions {
	project: string;
	files: number;
	silenceLimitMs: number;
	answer(method: string, params: unknown): unknown;
	onFault(fault: ServerFault): void;
}

export class Connection {
	capabilities: ServerCapabilities = {};
	/** What the server has registered since it started, by id. */
	readonly registrations = new Map<string, Registration>();
	private readonly rpc: MessageConnection;
	private readonly listeners = new Map<string, ((params: never) => void)[]>();
	private readonly waiting = new Set<{isDone?: () => boolean; resolve(): void; reject(fault: Error): void}>();
	private silence: ReturnType<typeof watchSilence> | undefined;
	private fault: ServerFault | undefined;

	constructor(
		readonly server: ServerProcess,
		private readonly options: ConnectionOptions,
	) {
		const reader = new StreamMessageReader(server.stdout);
		reader.partialMessageTimeout = 0;
		// A failed write would surface as an unhandled rejection; the process's end is reported instead.
		const input = new Writable({
			write(chunk, _, done) {
				server.stdin.write(chunk);
				done();
			},
		});
		this.rpc = createMessageConnection(reader, new StreamMessageWriter(input));
		watchOutput(server, reader, what => this.misbehaved(what));

		const isFlood = floodMeter(FLOOD_MESSAGES + 10 * options.files);
		const hear = (method: string, params: unknown) => {
			// A checker may ask for a trace of what its server reads, which is as long as that list.
			const isTrace = method === 'window/logMessage' && (params as {type?: number} | undefined)?.type === TRACE;
			if (!isTrace && isFlood(1)) return this.misbehaved('flooded sidelight with messages');
			this.dispatch(method, params);
		};
		this.rpc.onNotification(hear);
		this.rpc.onUnhandledProgress(params => hear('$/progress', params));
		this.rpc.onRequest((method, params) => {
			const answer = options.answer(method, params);
			hear(method, params);
			return answer;
		});
		this.rpc.listen();
		// The pause lets its last words arrive.
		void server.ended.then(how => pause(20).then(() => this.fail(new ServerFault('crash', how))));
	}

	registered(method: string): Registration[] {
		return [...this.registrations.values()].filter(each => each.method === method);
	}

	uri(path: string): string {
		return URI.file(join(this.options.project, path)).toString();
	}

	/** Relative to the project, which it may lead out of. Undefined for anything but a file. */
	path(uri: string): string | undefined {
		const {scheme, fsPath} = URI.parse(uri);
		const path = relative(this.options.project, fsPath);
		return scheme === 'file' && path ? path : undefined;
	}

	on<Params>(method: string, listener: (params: Params) => void): void {
		this.listeners.set(method, [...(this.listeners.get(method) ?? []), listener]);
	}

	notify(method: string, ...params: [object?]): void {
		// Sending fails only once the process is gone, which is reported as its own fault.
		if (!this.fault) this.send(() => this.rpc.sendNotification(method, ...params)).catch(() => {});
	}

	async request<Result>(method: string, ...params: [object?]): Promise<Result> {
		for (let attempt = 1; ; attempt++) {
			try {
				const result = await this.send(() => this.rpc.sendRequest<Result>(method, ...params));
				this.sawWork();
				return result;
			} catch (error) {
				const isOvertaken = error instanceof ResponseError && OVERTAKEN.includes(error.code);
				if (!isOvertaken || attempt === MOST_ATTEMPTS) throw this.fault ?? error;
				await pause(attempt * 20);
			}
		}
	}

	/** Undefined when the server answers with an error. A fault still rejects. */
	requestIfAble<Result>(method: string, params: object): Promise<{result: Result} | undefined> {
		return this.request<Result>(method, params).then(
			result => ({result}),
			error => (error instanceof ResponseError ? undefined : Promise.reject(error)),
		);
	}

	/** Resolves once the condition holds. It is tested after each message from the server. */
	until(isDone: () => boolean): Promise<void> {
		if (this.fault) return Promise.reject(this.fault);
		if (isDone()) return Promise.resolve();
		return new Promise((resolve, reject) => this.waiting.add({isDone, resolve, reject}));
	}

	/** Runs work during which the server owes an answer, and rejects as soon as the server fails. */
	async supervise<Result>(work: () => Promise<Result>): Promise<Result> {
		if (this.fault) throw this.fault;
		const {silenceLimitMs} = this.options;
		this.silence = watchSilence(silenceLimitMs, () =>
			this.misbehaved(`gave no answer for ${silenceLimitMs / 1000} s`),
		);
		const waiter = {resolve() {}, reject(_: Error) {}};
		this.waiting.add(waiter);
		try {
			return await new Promise((resolve, reject) => {
				waiter.reject = reject;
				work().then(resolve, reject);
			});
		} finally {
			this.waiting.delete(waiter);
			this.silence.stop();
		}
	}

	sawWork(): void {
		this.silence?.reset();
	}

	/** Ends every wait. Only the first fault counts. */
	fail(fault: ServerFault): void {
		if (this.fault) return;
		this.fault = fault;
		for (const waiter of this.waiting) waiter.reject(fault);
		this.waiting.clear();
		this.server.stdout.removeAllListeners('data').pause();
		this.rpc.dispose();
		this.options.onFault(fault);
	}

	private async send<Result>(write: () => Promise<Result>): Promise<Result> {
		try {
			return await write();
		} catch (error) {
			// A closed stream is noticed before the exit that explains it.
			if (!(error instanceof ResponseError)) await this.until(() => false);
			throw error;
		}
	}

	private misbehaved(what: string): void {
		this.fail(new ServerFault('misbehaviour', what));
	}

	private dispatch(method: string, params: unknown): void {
		if (SIGNS_OF_WORK.includes(method)) this.sawWork();
		try {
			for (const listener of this.listeners.get(method) ?? []) listener(params as never);
		} catch {
			this.server.remember(`\n${JSON.stringify(params)}`);
			this.misbehaved(`sent a malformed ${method}`);
		}
		for (const waiter of this.waiting) {
			if (!waiter.isDone?.()) continue;
			this.waiting.delete(waiter);
			waiter.resolve();
		}
	}
}
