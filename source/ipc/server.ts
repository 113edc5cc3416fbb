/** The local socket on which a running instance answers the hook and commands. Only its own user can reach it. */
import {once} from 'node:events';
import {chmodSync, mkdirSync, rmSync} from 'node:fs';
import {createServer, type Socket} from 'node:net';
import {dirname} from 'node:path';
import {ResponseError} from 'vscode-jsonrpc/node';
import {socketPath} from '../base/places.js';
import {packFailure} from '../base/remote.js';
import {type Trouble, TroubleError} from '../base/trouble.js';
import type {InstanceMethods} from './protocol.js';
import {atSocket, connectionOver} from './socket.js';

const REQUEST_FAILED = -32_803;

type Method = (...values: unknown[]) => unknown;

interface Service {
	methodsFor(isWaiting: () => boolean): InstanceMethods;
	onBug(error: unknown, activity: string): Trouble;
}

const tooOld = (name: string) =>
	new TroubleError({cause: `The running sidelight is too old to know "${name}".`, nextStep: 'Restart it.'});

function serve({methodsFor, onBug}: Service, socket: Socket): void {
	const methods = new Map<string, Method>(Object.entries(methodsFor(() => socket.writable)));
	const connection = connectionOver(socket);
	connection.onRequest(async (name, parameters) => {
		try {
			const method = methods.get(name);
			if (!method) throw tooOld(name);
			// JSON has turned the arguments that were left out into null.
			const values = (parameters as {values: unknown[]}).values.map(value => value ?? undefined);
			return (await method(...values)) ?? null;
		} catch (error) {
			const failure = error instanceof TroubleError ? error : new TroubleError(onBug(error, `answering "${name}"`));
			return new ResponseError(REQUEST_FAILED, 'The request failed.', packFailure(failure));
		}
	});
	connection.onError(() => socket.destroy());
	connection.listen();
}

/** Call it with the project's lock held, as it replaces a socket that a killed instance left. Returns the way to stop. */
export async function listen(root: string, service: Service): Promise<() => void> {
	const path = socketPath(root);
	mkdirSync(dirname(path), {recursive: true, mode: 0o700});
	chmodSync(dirname(path), 0o700);
	rmSync(path, {force: true});

	const sockets = new Set<Socket>();
	const server = createServer(socket => {
		sockets.add(socket);
		socket.on('close', () => sockets.delete(socket));
		serve(service, socket);
	});
	atSocket(path, address => server.listen(address));
	await once(server, 'listening');
	chmodSync(path, 0o600);

	return () => {
		server.close();
		rmSync(path, {force: true});
		for (const socket of sockets) socket.destroy();
	};
}
