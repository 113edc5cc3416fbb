import {existsSync} from 'node:fs';
import type {AgentAdapter} from '../../agents/adapter.js';
import {hookRecordOf, projectSettingsOf, userSettingsOf} from '../../agents/hook-places.js';
import {hookState, settingsPathsOf} from '../../agents/install-hooks.js';
import {isCommitted} from '../../project/keep-out-of-git.js';
import type {Diagnosis} from './finding.js';
import {fault, note, ok} from './finding.js';

function hooksIn(client: AgentAdapter, root: string, path: string): Diagnosis | undefined {
	const init = `Run "sidelight init${path === userSettingsOf(client) ? ' --global' : ''}"`;
	const wasHooked = hookRecordOf(client, root)?.folders.some(folder => projectSettingsOf(client, folder) === path);
	switch (hookState(client, path)) {
		case 'starting':
			return ok(`The hooks are in ${path}.`);
		case 'not-starting':
			return note(`The hooks in ${path} work only while sidelight runs.`, `${init} to have them start it.`);
		case 'outdated':
			return note(`The hooks in ${path} are of another install or version of sidelight or Node.`, `${init}.`);
		case 'broken':
			return fault({
				cause: `The hooks in ${path} cannot run: the Node or the sidelight that they name is gone.`,
				nextStep: `${init}.`,
			});
		case 'absent':
			return wasHooked
				? fault({cause: `The hooks have gone from ${path}.`, nextStep: `${init}, with --remove if that is meant.`})
				: undefined;
	}
}

export async function clientDiagnoses(client: AgentAdapter, root: string): Promise<Diagnosis[]> {
	const found = settingsPathsOf(client, root)
		.map(path => hooksIn(client, root, path))
		.filter(each => each !== undefined);
	if (found.length === 0) {
		const flags = isCommitted(root, client.settings.projectFile) ? ` --global --for ${client.name}` : '';
		found.push(
			note('The hooks are not installed, so the agent is not told of its errors.', `Run "sidelight init${flags}".`),
		);
	}
	const obstacle = await client.settings.obstacle?.(root);
	if (obstacle) found.push(fault(obstacle));
	const home = client.home();
	const transcripts = existsSync(home)
		? ok(`Transcripts are read from ${home}.`)
		: note(`There is no ${home} to read transcripts from.`, `Set ${client.homeVariable} if they are elsewhere.`);
	return [...found, transcripts];
}
