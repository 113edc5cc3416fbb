/** Calls and their failures, in a form that can cross to a thread or another process. */
import {messageOf, type Trouble, TroubleError} from './trouble.js';

/** An object's methods as seen from another thread or process. */
export type Remote<Methods> = {
	[Name in keyof Methods]: Methods[Name] extends (...values: infer Arguments) => infer Result
		? (...values: Arguments) => Promise<Awaited<Result>>
		: never;
};

export type Failure = {message: string; trouble?: Trouble; exitCode?: 1 | 2};

/** Turns each method call into `send(name, arguments)`. */
export const remote = <Methods>(send: (method: string, values: unknown[]) => Promise<unknown>): Remote<Methods> =>
	new Proxy({} as Remote<Methods>, {
		// Without the exception for `then`, awaiting the proxy would be taken for a call.
		get: (_, method) => (method === 'then' ? undefined : (...values: unknown[]) => send(String(method), values)),
	});

export const packFailure = (error: unknown): Failure =>
	error instanceof TroubleError
		? {message: error.message, trouble: error.trouble, exitCode: error.exitCode}
		: {message: messageOf(error)};

export const unpackFailure = ({message, trouble, exitCode}: Failure): Error =>
	trouble ? new TroubleError(trouble, exitCode) : new Error(message);
