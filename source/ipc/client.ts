/** Talks to the running instance of a project. */
import {once} from 'node:events';
import {connect, type Socket} from 'node:net';
import {ResponseError} from 'vscode-jsonrpc/node';
import {inTime} from '../base/in-time.js';
import {socketPath} from '../base/places.js';
import {remote, unpackFailure} from '../base/remote.js';
import {ignoreSystemError, TroubleError} from '../base/trouble.js';
import type {Greeting, InstanceMethods} from './protocol.js';
import {atSocket, connectionOver} from './socket.js';

export interface Instance extends Greeting {
	call: InstanceMethods;
	close(): void;
}

export const IF_SUSPENDED = 'If it is suspended, bring it back with "fg"; otherwise end it.';

export function ignoreTrouble(error: unknown): undefined {
	if (!(error instanceof TroubleError)) throw error;
}

const LOST = {cause: 'The running sidelight stopped before it answered.', nextStep: 'Run the command again.'};

/** Undefined when nothing listens there. */
async function openSocket(root: string): Promise<Socket | undefined> {
	try {
		const socket = atSocket(socketPath(root), address => connect(address));
		await once(socket, 'connect');
		return socket;
	} catch (error) {
		return ignoreSystemError(error);
	}
}

/** Undefined when none is running. One that does not answer within `patienceMs`, as when it is stopped, is a trouble. */
export async function connectToInstance(root: string, patienceMs = 15_000): Promise<Instance | undefined> {
	const socket = await openSocket(root);
	if (!socket) return undefined;

	const connection = connectionOver(socket);
	connection.listen();
	const call = remote<InstanceMethods>(async (method, values) => {
		try {
			return (await connection.sendRequest(method, {values})) ?? undefined;
		} catch (error) {
			throw error instanceof ResponseError && error.data ? unpackFailure(error.data) : new TroubleError(LOST);
		}
	});
	const close = () => {
		connection.dispose();
		socket.destroy();
	};

	const greeting = call.greet().catch(ignoreTrouble);
	const hasAnswered = await inTime(greeting, patienceMs);
	const greeted = hasAnswered ? await greeting : undefined;
	if (greeted) return {...greeted, call, close};
	close();
	if (hasAnswered) return undefined;
	throw new TroubleError({cause: `sidelight is running on ${root} but does not answer.`, nextStep: IF_SUSPENDED});
}
