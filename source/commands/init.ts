import type {AgentAdapter} from '../agents/adapter.js';
import type {SettingsChange} from '../agents/install-hooks.js';
import {installHooks, removeHooks, usualClients} from '../agents/install-hooks.js';
import {CLIENTS, clientNamed} from '../agents/registry.js';
import {forgetStartFailure} from '../daemon/start-failures.js';
import {projectsOfRepository} from '../daemon/trees.js';
import {projectRepositoryTop} from '../project/repository.js';
import {trust} from '../project/trust.js';
import {mainTreeOf} from '../project/worktrees.js';
import {describeError, UserError} from '../system/errors.js';
import {inform, print} from './output.js';
import type {ProjectOption} from './project.js';
import {projectRoot} from './project.js';

interface Options extends ProjectOption {
	for?: string[];
	remove?: boolean;
	global?: boolean;
	start: boolean;
}

function chosenClients(names: readonly string[] | undefined, root: string | undefined): AgentAdapter[] {
	const nextStep = `Choose among ${CLIENTS.map(({name}) => name).join(', ')}.`;
	return (
		names?.map(name => {
			const client = clientNamed(name);
			if (!client) throw new UserError({cause: `There is no client "${name}".`, nextStep});
			return client;
		}) ?? usualClients(root)
	);
}

function reportInstall({settings}: AgentAdapter, {path, hasChanged, exclusion}: SettingsChange): void {
	print(hasChanged ? `Added the hooks to ${path}.` : `The hooks are already in ${path}.`);
	if (exclusion?.kind === 'added') print(`Listed it in ${exclusion.list}, so that git leaves it out.`);
	if (exclusion?.kind === 'failed')
		inform(`It may show in "git status": ${exclusion.reason}.\nAdd it to your .gitignore.`);
	if (exclusion?.kind === 'committed')
		inform(
			`It is committed, and the hooks name paths on this computer.\nRun "git rm --cached ${settings.projectFile}", then "sidelight init" again.`,
		);
}

function printPromise(root: string | undefined, starts: boolean): void {
	const where = root === undefined ? 'in any git repository' : 'here or in a worktree';
	print(
		starts
			? `When an agent works ${where}, sidelight now starts in the background, records its edits and tells it of its errors.\n"sidelight" shows them, and "sidelight stop" ends it.`
			: 'While sidelight runs, the agent now hears of its errors after each edit.',
	);
	const top = root && projectRepositoryTop(root);
	if (top && mainTreeOf(top) === undefined)
		inform(
			'The repository is bare, so a new worktree gets the hooks only while sidelight runs in another.\n"sidelight init --global" covers them all.',
		);
}

export async function run({remove, global: isGlobal, start, ...options}: Options): Promise<void> {
	const root = isGlobal ? undefined : projectRoot(options);
	const clients = chosenClients(options.for, root);
	if (remove) {
		for (const {path, hasChanged} of clients.flatMap(client => removeHooks(client, root)))
			print(hasChanged ? `Removed the hooks from ${path}.` : `${path} has none of sidelight's hooks.`);
		return;
	}
	for (const client of clients)
		for (const change of installHooks(client, root, start)) reportInstall(client, change);
	if (root !== undefined) {
		trust(root);
		for (const tree of projectsOfRepository(root)) forgetStartFailure(tree);
	}
	printPromise(root, start);
	for (const {settings} of clients) {
		const obstacle = settings.obstacle?.(root ?? process.cwd());
		if (obstacle) inform(describeError(obstacle));
	}
}
