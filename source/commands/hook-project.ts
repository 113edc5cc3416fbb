/** Which project a hook is about. */
import {homedir} from 'node:os';
import {dirname, resolve} from 'node:path';
import {startFolder} from '../agents/claude-code/agent-activity.js';
import {placesIn} from '../agents/claude-code/payload.js';
import {localSettingsPath, mentionsOurHooks, userSettingsPath} from '../agents/claude-code/settings-places.js';
import {findKnownProject, isKnownProject, projectsCovering, socketPath} from '../project/places.js';
import {repositoryTop} from '../project/repository.js';
import {isInOtherTree} from '../project/worktrees.js';
import {isWithin} from '../system/paths.js';
import {realPath} from '../system/real-path.js';

export interface HookProjects {
	/** The one that the event goes to. */
	root: string;
	/** The one that the agent works in, which differs when it edits another's file. */
	home: string;
}

const covers = (root: string, path: string): boolean => isWithin(root, path) && !isInOtherTree(root, path);

/** The project that a folder would get. A repository of dotfiles does not make the home folder one. */
function ownProjectOf(folder: string): string | undefined {
	const home = realPath(homedir());
	const top = repositoryTop(folder);
	const isHooked = (each: string) => each !== home && mentionsOurHooks(localSettingsPath(each));
	return (
		findKnownProject(folder, isKnownProject) ??
		(top === home ? undefined : top) ??
		findKnownProject(folder, isHooked)
	);
}

function projectToStartFor(cwd: string): string | undefined {
	const startedIn = realPath(resolve(startFolder() ?? cwd));
	const own = ownProjectOf(covers(startedIn, cwd) ? startedIn : cwd);
	// The user's own hooks fire everywhere, and are only meant for repositories.
	return own ?? (mentionsOurHooks(userSettingsPath()) ? undefined : (ownProjectOf(startedIn) ?? startedIn));
}

/** Without `mayStart`, only projects with a socket count. */
export function projectsFor(payload: unknown, mayStart: boolean): HookProjects | undefined {
	const {cwd: named = '.', file} = placesIn(payload);
	const find = (folder: string, toStart: typeof ownProjectOf) =>
		projectsCovering(folder, socketPath)[0] ?? (mayStart ? toStart(folder) : undefined);
	const home = find(realPath(resolve(named)), projectToStartFor);
	const folder = file === undefined ? undefined : realPath(dirname(resolve(named, file)));
	const root = folder === undefined || (home && covers(home, folder)) ? home : (find(folder, ownProjectOf) ?? home);
	return root === undefined ? undefined : {root, home: home ?? root};
}
