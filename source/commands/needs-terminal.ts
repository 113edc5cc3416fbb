import {UserError} from '../system/errors.js';

export function requireTerminal(nextStep: string): void {
	if (process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb') return;
	throw new UserError({cause: 'The screen needs an interactive terminal.', nextStep});
}
