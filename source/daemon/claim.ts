/** Gets at a project's history: through the running instance if there is one, or by taking the store's lock. */
import {setTimeout as pause} from 'node:timers/promises';
import type {OpenOutcome} from '../engine/local-history.js';
import {UserError} from '../system/errors.js';
import {connectToInstance, type Instance, InstanceTimeout} from './client.js';

// Long enough for another command to finish, or for an instance to open its socket.
const PATIENCE_MS = 5000;

type Claim = {kind: 'running'; instance: Instance} | Exclude<OpenOutcome, {kind: 'busy'}>;

export async function claim(root: string, open: () => Promise<OpenOutcome>): Promise<Claim> {
	for (const deadline = Date.now() + PATIENCE_MS; ; await pause(50)) {
		const outcome = await open();
		if (outcome.kind === 'opened') return outcome;
		const instance = await connectToInstance(root, PATIENCE_MS).catch(error => {
			if (!(error instanceof InstanceTimeout)) throw error;
		});
		if (instance) return {kind: 'running', instance};
		if (outcome.kind === 'unusable') return outcome;
		if (Date.now() < deadline) continue;
		const cause = `Another sidelight (pid ${outcome.pid ?? 'unknown'}) holds the history of ${root} and does not answer.`;
		throw new UserError({cause, nextStep: 'If it is suspended, bring it back with "fg"; otherwise end it.'}, 1);
	}
}
