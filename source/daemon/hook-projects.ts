/** Which projects a hook is about. */

import {homedir} from 'node:os';
import {dirname, resolve} from 'node:path';
import type {AgentAdapter, Hook} from '../agents/adapter.js';
import {projectSettingsOf, userSettingsOf} from '../agents/hook-places.js';
import {mentionsOurHooks} from '../agents/settings-file.js';
import {findKnownProject, isKnownProject, projectsCovering, socketPath} from '../project/places.js';
import {projectRepositoryTop} from '../project/repository.js';
import {commonFolderOf, isInOtherTree} from '../project/worktrees.js';
import {memoized} from '../system/collections.js';
import {isWithin} from '../system/paths.js';
import {realPath} from '../system/real-path.js';

/** One command seldom works in more, and their answers have to fit in one message. */
const MOST_PROJECTS = 3;

export interface HookProjects {
	/** Those that the event goes to. */
	roots: string[];
	/** The one that the agent works in, which is not among them when it edits another's file. */
	home: string;
	/** The one in which its session was started, if any. */
	first?: string;
}

const covers = (root: string, path: string): boolean => isWithin(root, path) && !isInOtherTree(root, path);
const runningProjectOf = (folder: string): string | undefined => projectsCovering(folder, socketPath)[0];

function areOfOneRepository(one: string, other: string): boolean {
	const [top, otherTop] = [one, other].map(folder => projectRepositoryTop(folder));
	return !!top && !!otherTop && top !== otherTop && commonFolderOf(top) === commonFolderOf(otherTop);
}

/** The project that a folder would get. */
function ownProjectOf(client: AgentAdapter, folder: string): string | undefined {
	const isHooked = (each: string) =>
		each !== realPath(homedir()) && mentionsOurHooks(projectSettingsOf(client, each));
	return (
		findKnownProject(folder, isKnownProject) ?? projectRepositoryTop(folder) ?? findKnownProject(folder, isHooked)
	);
}

function projectToStartFor(client: AgentAdapter, cwd: string, startedIn: string): string | undefined {
	const first = ownProjectOf(client, startedIn);
	// The user's own hooks fire everywhere, and are only meant for repositories.
	if (mentionsOurHooks(userSettingsOf(client)))
		return first && covers(startedIn, cwd) ? first : ownProjectOf(client, cwd);
	return (covers(startedIn, cwd) ? first : (ownProjectOf(client, cwd) ?? first)) ?? startedIn;
}

/** Without `mayStart`, only projects with a socket count. */
export function projectsFor(
	client: AgentAdapter,
	hook: Hook,
	startedIn: string,
	mayStart: boolean,
): HookProjects | undefined {
	const {event} = hook;
	const cwd = hook.isCwdOfCall ? startedIn : (hook.cwd ?? '.');
	const homeFor = memoized(
		(folder: string) =>
			runningProjectOf(folder) ?? (mayStart ? projectToStartFor(client, folder, startedIn) : undefined),
	);
	const home = homeFor(realPath(resolve(cwd)));
	function projectOf(folder: string, isWorthStarting: boolean): string | undefined {
		if (home && covers(home, folder)) return home;
		return runningProjectOf(folder) ?? (mayStart && isWorthStarting ? ownProjectOf(client, folder) : undefined);
	}

	const call = event?.kind === 'before-call' || event?.kind === 'after-call' ? event.call : undefined;
	const named = (call?.paths ?? []).map(
		path => projectOf(dirname(realPath(resolve(cwd, call?.cwd ?? '', path))), true) ?? home,
	);
	const {folders = [], files = []} = call?.mentions ?? {};
	// A command may only be reading there, which is no reason to take a snapshot of what the person has not opened.
	const mentioned = [...new Set([...folders, ...files.map(dirname)])]
		.map(realPath)
		.map(folder => projectOf(folder, isWithin(startedIn, folder) || areOfOneRepository(startedIn, folder)));
	const all = named.length > 0 ? named : [home, ...mentioned];
	const roots = [...new Set(all.filter(root => root !== undefined))].slice(0, MOST_PROJECTS);
	const [root] = roots;
	return root === undefined ? undefined : {roots, home: home ?? root, first: call && homeFor(startedIn)};
}
