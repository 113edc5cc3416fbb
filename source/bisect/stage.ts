/** Sets up all that a run needs: the copy, the command as it reads there, and the watch on the live tree. */
import {join, relative} from 'node:path';
import type {BisectRequest} from '../model/bisect.js';
import {Redirect} from '../project/redirect.js';
import {isLinkedWorktree} from '../project/repository.js';
import {mainTreeOf} from '../project/worktrees.js';
import {isWithin} from '../system/paths.js';
import {stateDir} from '../system/places.js';
import {realPath} from '../system/real-path.js';
import {environmentFor, redirectWord} from './copy/environment.js';
import {fillWorkspace} from './copy/fill.js';
import {gitFoldersOf} from './copy/git.js';
import {ProjectCopy} from './copy/project-copy.js';
import {linksToward} from './copy/surroundings.js';
import {Survey} from './copy/survey.js';
import {copyInProject} from './errors.js';
import {LiveTree} from './live-tree.js';
import type {AskHistory} from './types.js';
import {Versions} from './versions.js';
import {workingTreeOf} from './working-tree.js';
import type {Command, Workspace} from './workspace.js';

const LARGE_COPY_FILES = 2000;

export interface Stage {
	workspace: Workspace;
	command: Command;
	copy: ProjectCopy;
	versions: Versions;
	live: LiveTree;
	tooLarge: string[];
}

interface Context {
	/** Relative to the project. */
	tracked: readonly string[];
	workspace: Workspace;
	askHistory: AskHistory;
	signal: AbortSignal;
}

export async function setStage(request: BisectRequest, context: Context): Promise<Stage> {
	const {root, words, folder} = request;
	const {tracked, workspace, askHistory, signal} = context;
	const tree = workingTreeOf(root);
	if (isWithin(tree, workspace.folder)) throw copyInProject();
	workspace.make();
	const cwd = join(root, folder);
	const links = linksToward(tree);
	const mainTree = isLinkedWorktree(tree) ? mainTreeOf(tree) : undefined;
	const alsoLive = [mainTree ?? tree, ...gitFoldersOf(tree), ...links.map(({alias}) => alias)];
	const liveFolders = [tree, ...alsoLive.filter(path => !isWithin(tree, path))];
	const redirect = new Redirect(liveFolders, workspace.plainTop);
	const skipped = [workspace.folder, realPath(stateDir())];
	const survey = new Survey({root, tracked, skipped, room: workspace.freeBytes() / 2, signal});

	const aliasLinks = links.map(({link}) => link);
	const commandText = [...words, ...Object.values(process.env)].join('\n');
	const filling = {tree, mainTree, cwd, commandText, aliasLinks, liveFolders, workspace, survey, signal};
	const {copied, reached, adapted} = await fillWorkspace(filling);
	workspace.isLarge = copied.size > LARGE_COPY_FILES;
	const copy = new ProjectCopy(copied, workspace, redirect, signal);
	await copy.settle(adapted);

	const watched = reached.filter(({area}) => area !== 'git');
	const live = new LiveTree(watched, {root, tree, survey, threads: workspace.threads, askHistory});
	// No run is to blame for what has changed during the copying.
	await copy.keep((await live.changes()).map(({path}) => path));

	const leading = {tree, workspace, redirect};
	const command = {
		words: words.map(word => redirectWord(word, leading)),
		cwd: workspace.top + cwd,
		env: environmentFor(leading),
	};
	const versions = new Versions({root, tree, top: workspace.top, copy, redirect, askHistory});
	return {
		workspace,
		command,
		copy,
		versions,
		live,
		tooLarge: Array.from(survey.tooLarge, path => relative(root, path)),
	};
}
