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

function reportInstall({name, settings}: AgentAdapter, {path, outcome, exclusion}: SettingsChange): void {
	if (outcome === 'committed') {
		const untrack = `Run "git rm --cached ${settings.projectFile}", then "sidelight init" again.`;
		const nextStep = settings.isPersonal
			? untrack
			: `"sidelight init --global --for ${name}" puts them in your own settings.`;
		inform(`${path} is committed, so it is left as it is: the hooks name paths on this computer.\n${nextStep}`);
		return;
	}
	print(outcome === 'changed' ? `Added the hooks to ${path}.` : `The hooks are already in ${path}.`);
	if (exclusion?.kind === 'added') print(`Listed it in ${exclusion.list}, so that git leaves it out.`);
	if (exclusion?.kind === 'failed')
		inform(`It may show in "git status": ${exclusion.reason}.\nAdd it to your .gitignore.`);
}

/** Gives whether the client now has the hooks. */
function install(client: AgentAdapter, root: string | undefined, starts: boolean): boolean {
	const changes = installHooks(client, root, starts);
	for (const change of changes) reportInstall(client, change);
	const {whenLoaded} = client.settings;
	if (whenLoaded && changes.some(({outcome}) => outcome === 'changed'))
		print(`A running session of ${client.label} gets them ${whenLoaded}.`);
	return changes.some(({outcome}) => outcome !== 'committed');
}

function uninstall(client: AgentAdapter, root: string | undefined): boolean {
	for (const {path, outcome} of removeHooks(client, root))
		print(outcome === 'changed' ? `Removed the hooks from ${path}.` : `${path} has none of sidelight's hooks.`);
	return true;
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

/** One client's trouble does not keep the others from their hooks. */
export async function run({remove, global: isGlobal, start, ...options}: Options): Promise<number> {
	const root = isGlobal ? undefined : projectRoot(options);
	const clients = chosenClients(options.for, root);
	let exitCode = 0;
	const done = clients.filter(client => {
		try {
			return remove ? uninstall(client, root) : install(client, root, start);
		} catch (error) {
			if (!(error instanceof UserError)) throw error;
			inform(describeError(error.details));
			exitCode = Math.max(exitCode, error.exitCode);
			return false;
		}
	});
	if (remove) return exitCode;
	if (done.length === 0) return exitCode || 1;
	if (root !== undefined) {
		trust(root);
		for (const tree of projectsOfRepository(root)) forgetStartFailure(tree);
	}
	printPromise(root, start);
	for (const {settings} of done) {
		const obstacle = await settings.obstacle?.(root ?? process.cwd());
		if (obstacle) inform(describeError(obstacle));
	}
	const isNamedOneLeftOut = options.for !== undefined && done.length < clients.length;
	return exitCode || Number(isNamedOneLeftOut);
}
