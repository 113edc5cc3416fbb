/** Typed calls into a worker thread, and events out of it. A file `NAME.worker.ts` is built as the worker NAME. */
import {realpathSync} from 'node:fs';
import {createRequire} from 'node:module';
import {parentPort, type ResourceLimits, Worker} from 'node:worker_threads';
import {logBug} from './bug-log.js';
import {unlessSystemError} from './errors.js';
import {type Failure, packFailure, type Remote, remote, unpackFailure} from './remote.js';

type Call = {id: number; method: string; values: unknown[]};
type Reply<Event> = {id: number; result?: unknown; failure?: Failure} | {event: Event};

export interface RunningWorker<Methods> {
	call: Remote<Methods>;
	/** Ends the thread. Calls that still wait are rejected. */
	stop(): Promise<void>;
}

/** Events and replies arrive in the order in which the worker sent them. */
export function startWorker<Methods, Event = never>(
	name: string,
	listeners: {onEvent?: (event: Event) => void; onCrash?: (error: Error) => void} = {},
	resourceLimits?: ResourceLimits,
): RunningWorker<Methods> {
	// A thread cannot start in a working folder that is gone, as after the project's folder has been replaced.
	if (!unlessSystemError(() => realpathSync.native('.'))) process.chdir('/');
	const worker = new Worker(createRequire(import.meta.url).resolve(`#dist/${name}.worker.js`), {resourceLimits});
	const waiting = new Map<number, {resolve: (result: unknown) => void; reject: (error: Error) => void}>();
	let lastId = 0;
	let ended: Error | undefined;

	worker.on('message', (reply: Reply<Event>) => {
		if ('event' in reply) return listeners.onEvent?.(reply.event);
		const caller = waiting.get(reply.id);
		waiting.delete(reply.id);
		if (reply.failure) caller?.reject(unpackFailure(reply.failure));
		else caller?.resolve(reply.result);
	});
	worker.on('error', (error: Error) => {
		ended = error;
		logBug(error, `running the ${name} thread`);
		listeners.onCrash?.(error);
	});
	worker.on('exit', () => {
		ended ??= new Error(`The ${name} thread has stopped.`);
		for (const caller of waiting.values()) caller.reject(ended);
		waiting.clear();
	});

	const call = remote<Methods>(
		(method, values) =>
			new Promise((resolve, reject) => {
				if (ended) return reject(ended);
				lastId++;
				waiting.set(lastId, {resolve, reject});
				worker.postMessage({id: lastId, method, values} satisfies Call);
			}),
	);
	return {call, stop: async () => void (await worker.terminate())};
}

/** Inside a worker: answers calls with the methods of the object that `create` returns. */
export function serveCalls<Event = never>(create: (emit: (event: Event) => void) => object): void {
	const port = parentPort;
	if (!port) throw new Error('This module only runs as a worker thread.');
	const send = (reply: Reply<Event>) => port.postMessage(reply);
	const methods = create(event => send({event})) as Record<string, (...values: unknown[]) => unknown>;
	port.on('message', async ({id, method, values}: Call) => {
		try {
			send({id, result: await methods[method]?.(...values)});
		} catch (error) {
			send({id, failure: packFailure(error)});
		}
	});
}
