/** The ways in which a check can fail. Invariant: only an error that is expected of a server is blamed on it. */
import {ResponseError} from 'vscode-jsonrpc/node';
import {logBug} from '../../system/bug-log.js';
import {type ErrorMessage, isSystemError, messageOf} from '../../system/errors.js';

/**
 * A `crash` is worth a restart at once. After a `refusal` to check the project as it is, the next change is worth one.
 * A server that misbehaves would only do so again.
 */
export class ServerFault extends Error {
	constructor(
		readonly kind: 'crash' | 'refusal' | 'misbehaviour',
		/** Continues a sentence that starts with the server's name. */
		what: string,
		/** What the tool printed about it. */
		readonly output = '',
	) {
		super(what);
	}
}

/** A tool that is still running gave no usable answer. */
export class UnusableAnswer extends Error {}

export type Fault = ServerFault | {kind: 'bug'; error: ErrorMessage};

export const configRefusal = (output?: string) =>
	new ServerFault('refusal', 'cannot read its configuration', output);

export function faultOf(error: unknown): Fault {
	if (error instanceof ServerFault) return error;
	const isExpected = error instanceof UnusableAnswer || error instanceof ResponseError || isSystemError(error);
	if (!isExpected) return {kind: 'bug', error: logBug(error, 'checking the project')};
	// An error in place of an answer leaves the server's state unknown, so it counts as a crash.
	return new ServerFault('crash', `could not finish a check (${messageOf(error).split('\n')[0]?.slice(0, 300)})`);
}

export function messageOfFault(fault: Fault, server: string, restarts: number): ErrorMessage {
	if (fault.kind === 'bug') return fault.error;
	const nextStep =
		fault.kind === 'refusal'
			? 'Its last output says why. It is tried again at the next edit.'
			: 'Run "sidelight doctor" to see its command, and try that by hand to find out why.';
	return {cause: `${server} ${fault.message}${restarts > 0 ? `, after ${restarts} restarts` : ''}.`, nextStep};
}
