/** Calls and their failures, in a form that can cross to a thread or another process. */
import {type ErrorMessage, messageOf, UserError} from './errors.js';

/** An object's methods as seen from another thread or process. */
export type Remote<Methods> = {
	[Name in keyof Methods]: Methods[Name] extends (...values: infer Arguments) => infer Result
		? (...values: Arguments) => Promise<Awaited<Result>>
		: never;
};

/** The stack is for the bug log, and `code` and `syscall` keep a system error recognisable. */
export type Failure = Pick<NodeJS.ErrnoException, 'message' | 'stack' | 'code' | 'syscall'> & {
	details?: ErrorMessage;
	exitCode?: 1 | 2;
};

/** Turns each method call into `send(name, arguments)`. */
export const remote = <Methods>(send: (method: string, values: unknown[]) => Promise<unknown>): Remote<Methods> =>
	new Proxy({} as Remote<Methods>, {
		// Without the exception for `then`, awaiting the proxy would be taken for a call.
		get: (_, method) => (method === 'then' ? undefined : (...values: unknown[]) => send(String(method), values)),
	});

export function packFailure(error: unknown): Failure {
	if (error instanceof UserError) return {message: error.message, details: error.details, exitCode: error.exitCode};
	const {stack, code, syscall} = Object(error) as Partial<Failure>;
	return {message: messageOf(error), stack, code, syscall};
}

export const unpackFailure = ({details, exitCode, ...error}: Failure): Error =>
	details ? new UserError(details, exitCode) : Object.assign(new Error(error.message), error);
