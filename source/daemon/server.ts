/** The local socket on which a running instance answers. Only its own user can reach it. */
import {once} from 'node:events';
import {chmodSync, mkdirSync, rmSync} from 'node:fs';
import {createServer, type Socket} from 'node:net';
import {dirname} from 'node:path';
import {ResponseError} from 'vscode-jsonrpc/node';
import {socketPath} from '../project/places.js';
import {type ErrorMessage, UserError} from '../system/errors.js';
import {removeFile, writeJsonFile} from '../system/json-file.js';
import {packFailure} from '../system/remote.js';
import type {InstanceMethods} from './protocol.js';
import {atSocket, connectionOver, pidFileOf} from './socket.js';

const REQUEST_FAILED = -32_803;

type Method = (...values: unknown[]) => Promise<unknown>;

interface Service {
	methods: InstanceMethods;
	/** Runs round each request. */
	handle(name: string, work: () => Promise<unknown>): Promise<unknown>;
	onBug(error: unknown, activity: string): ErrorMessage;
}

const unknownRequest = (name: string) =>
	new UserError({
		cause: `The running sidelight is of another version, and does not know "${name}".`,
		nextStep: 'Run "sidelight stop", and try again.',
	});

const asResponse = (failure: UserError) =>
	new ResponseError(REQUEST_FAILED, 'The request failed.', packFailure(failure));

export function serve(socket: Socket, {methods, handle, onBug}: Service): void {
	const byName = new Map<string, Method>(Object.entries(methods));
	const connection = connectionOver(socket);
	connection.onRequest(async (name, parameters) => {
		try {
			const method = byName.get(name);
			if (!method) throw unknownRequest(name);
			// JSON has turned the arguments that were left out into null.
			const values = (parameters as {values: unknown[]}).values.map(value => value ?? undefined);
			return (await handle(name, () => method(...values))) ?? null;
		} catch (error) {
			const failure = error instanceof UserError ? error : new UserError(onBug(error, `answering "${name}"`));
			return asResponse(failure);
		}
	});
	connection.onError(() => socket.destroy());
	connection.listen();
}

/** Answers every request with the failure. Resolves when the other end has gone. */
export async function refuseAll(socket: Socket, failure: UserError): Promise<void> {
	if (socket.destroyed) return;
	const connection = connectionOver(socket);
	connection.onRequest(() => asResponse(failure));
	connection.listen();
	await new Promise(resolve => socket.once('close', resolve));
}

/** Call it with the project's lock held, as it replaces a socket that a killed instance left. Returns the way to stop. */
export async function listen(root: string, onConnection: (socket: Socket) => void): Promise<() => void> {
	const path = socketPath(root);
	mkdirSync(dirname(path), {recursive: true, mode: 0o700});
	chmodSync(dirname(path), 0o700);
	rmSync(path, {force: true});
	writeJsonFile(pidFileOf(path), {pid: process.pid, root});

	const server = createServer(onConnection);
	atSocket(path, address => server.listen(address));
	await once(server, 'listening');
	chmodSync(path, 0o600);

	return () => {
		server.close();
		removeFile(path);
	};
}
