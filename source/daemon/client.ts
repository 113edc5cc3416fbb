/** Talks to the running instance of a project. */
import {once} from 'node:events';
import {statSync} from 'node:fs';
import {connect, type Socket} from 'node:net';
import {ResponseError} from 'vscode-jsonrpc/node';
import {socketPath} from '../project/places.js';
import {codeOf, ignoreSystemError, UserError} from '../system/errors.js';
import {inTime} from '../system/in-time.js';
import {remote, unpackFailure} from '../system/remote.js';
import type {Greeting, InstanceMethods} from './protocol.js';
import {atSocket, connectionOver} from './socket.js';

export interface Instance extends Greeting {
	call: InstanceMethods;
	/** Resolves when the connection has ended, from either side. */
	closed: Promise<unknown>;
	close(): void;
}

export const GREETING_PATIENCE_MS = 15_000;
export const END_IT = '"sidelight stop" ends it.';

/** The instance has gone, as opposed to having refused. */
export class ConnectionLost extends UserError {
	constructor() {
		super({cause: 'The running sidelight stopped before it answered.', nextStep: 'Run the command again.'});
	}
}

export class InstanceTimeout extends UserError {
	constructor(root: string) {
		super({cause: `sidelight is running on ${root} but does not answer.`, nextStep: END_IT});
	}
}

export function ignoreLoss(error: unknown): undefined {
	if (!(error instanceof ConnectionLost)) throw error;
}

const forbidden = (path: string, code: string) =>
	new UserError({
		cause: `This process may not connect to sidelight's socket ${path} (${code}), as happens in a sandbox.`,
		nextStep: 'Run the command outside the sandbox, or allow that socket in it. The hooks are not affected.',
	});

/** Undefined when nothing listens there. */
async function openSocket(path: string): Promise<Socket | undefined> {
	try {
		// A sandbox may refuse any socket, before it is known whether this one exists.
		statSync(path);
		const socket = atSocket(path, address => connect(address));
		await once(socket, 'connect');
		return socket;
	} catch (error) {
		const code = codeOf(error);
		if (code === 'EPERM' || code === 'EACCES') throw forbidden(path, code);
		return ignoreSystemError(error);
	}
}

/** Undefined if the other end closes first. One that does not answer within `patienceMs`, as when it is stopped, is an error. */
export async function greetOver(socket: Socket, root: string, patienceMs: number): Promise<Instance | undefined> {
	const closed = new Promise(resolve => socket.once('close', resolve));
	const connection = connectionOver(socket);
	connection.listen();
	const call = remote<InstanceMethods>(async (method, values) => {
		try {
			return (await connection.sendRequest(method, {values})) ?? undefined;
		} catch (error) {
			throw error instanceof ResponseError && error.data ? unpackFailure(error.data) : new ConnectionLost();
		}
	});
	const close = () => {
		connection.dispose();
		socket.destroy();
	};

	let greeted: Greeting | undefined;
	try {
		const greeting = call.greet().catch(ignoreLoss);
		if (!(await inTime(greeting, patienceMs))) throw new InstanceTimeout(root);
		greeted = await greeting;
		return greeted && {...greeted, call, closed, close};
	} finally {
		if (!greeted) close();
	}
}

/** Undefined when none is running. */
export async function connectToInstance(
	root: string,
	patienceMs = GREETING_PATIENCE_MS,
	path = socketPath(root),
): Promise<Instance | undefined> {
	const socket = await openSocket(path);
	return socket && greetOver(socket, root, patienceMs);
}
