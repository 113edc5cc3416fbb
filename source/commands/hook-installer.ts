/** What the screen knows of the hooks, and its key that adds them. */
import type {AgentAdapter} from '../agents/adapter.js';
import {hookState, installHooks, settingsPathsOf, usualClients} from '../agents/install-hooks.js';
import {CLIENTS} from '../agents/registry.js';
import {UserError} from '../system/errors.js';
import {someOf} from '../system/words.js';
import type {HookInstaller} from '../ui/header/use-hook-state.js';

function hasCurrentHooks(client: AgentAdapter, path: string): boolean {
	try {
		return ['starting', 'not-starting'].includes(hookState(client, path));
	} catch (error) {
		if (!(error instanceof UserError)) throw error;
		// Settings that do not parse run no hooks. Installing says what is wrong with them.
		return false;
	}
}

async function install(clients: readonly AgentAdapter[], root: string): Promise<string> {
	const placed: string[] = [];
	const unfinished: string[] = [];
	let refusal: UserError | undefined;
	for (const client of clients) {
		try {
			const isPlaced = installHooks(client, root, true).some(({outcome}) => outcome !== 'committed');
			if (isPlaced) placed.push(client.settings.projectFile);
			if (!isPlaced || (await client.settings.obstacle?.(root))) unfinished.push(client.label);
		} catch (error) {
			if (!(error instanceof UserError)) throw error;
			refusal ??= error;
		}
	}
	if (refusal) throw refusal;
	if (unfinished.length > 0) return `"sidelight doctor" says what is still to do for ${someOf(unfinished)}.`;
	return `The hooks are in ${someOf(placed)}. They also start sidelight.`;
}

export function hookInstaller(root: string): HookInstaller {
	const clients = usualClients(root);
	const isHooked = (client: AgentAdapter) =>
		settingsPathsOf(client, root).some(path => hasCurrentHooks(client, path));
	const hooked = clients.filter(isHooked);
	return {
		client: (hooked.length > 0 ? hooked : clients).map(({name}) => name).join(', '),
		areInstalled: () => CLIENTS.some(isHooked),
		install: () => install(clients, root),
	};
}
