/** Talks to the running instance of a project. */
import {once} from 'node:events';
import {connect} from 'node:net';
import {
	createMessageConnection,
	ResponseError,
	SocketMessageReader,
	SocketMessageWriter,
} from 'vscode-jsonrpc/node';
import {inTime} from '../base/in-time.js';
import {socketPath} from '../base/places.js';
import {type Remote, remote, unpackFailure} from '../base/remote.js';
import {TroubleError} from '../base/trouble.js';
import type {Greeting, InstanceMethods} from './protocol.js';
import {atSocket} from './socket-address.js';

export interface Instance extends Greeting {
	call: Remote<InstanceMethods>;
	close(): void;
}

const lostConnection = () =>
	new TroubleError({
		cause: 'The running sidelight stopped before it answered.',
		nextStep: 'Run the command again.',
	});

async function openSocket(root: string) {
	const socket = atSocket(socketPath(root), address => connect(address));
	await once(socket, 'connect');
	return socket;
}

/** Undefined when none is running. One that does not answer within `patienceMs`, as when it is stopped, is a trouble. */
export async function connectToInstance(root: string, patienceMs = 15_000): Promise<Instance | undefined> {
	const socket = await openSocket(root).catch(() => undefined);
	if (!socket) return undefined;

	const connection = createMessageConnection(new SocketMessageReader(socket), new SocketMessageWriter(socket));
	connection.onClose(() => connection.dispose());
	connection.listen();
	const call = remote<InstanceMethods>(async (method, values) => {
		try {
			return (await connection.sendRequest(method, {values})) ?? undefined;
		} catch (error) {
			throw error instanceof ResponseError && error.data ? unpackFailure(error.data) : lostConnection();
		}
	});
	const close = () => {
		connection.dispose();
		socket.destroy();
	};

	const greeting = call.greet().catch(() => undefined);
	const hasAnswered = await inTime(greeting, patienceMs);
	const greeted = hasAnswered ? await greeting : undefined;
	if (greeted) return {...greeted, call, close};
	close();
	if (hasAnswered) return undefined;
	throw new TroubleError({
		cause: `sidelight is running on ${root} but does not answer.`,
		nextStep: 'If it is suspended, bring it back with "fg"; otherwise end it.',
	});
}
