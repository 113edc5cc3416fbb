/** Scratch git repositories and their worktrees. */
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {writeFiles} from './scratch.js';

export const git = ({root, env}, ...args) => execFileSync('git', args, {cwd: root, env, encoding: 'utf8'});

export function committed(project) {
	git(project, 'init', '-q', '-b', 'main');
	git(project, 'add', '-A');
	git(project, 'commit', '-qm', 'Start');
	return project;
}

/** The project as seen from another folder, with the same home and state. */
export function inFolder(project, place) {
	const root = resolve(project.root, place);
	return {
		...project,
		root,
		path: relative => join(root, relative),
		read: relative => readFileSync(join(root, relative), 'utf8'),
		write: (relative, content) => writeFiles(root, {[relative]: content}),
	};
}

/** By default it lies where `claude --worktree` puts it. */
export function addWorktree(project, branch, place = `.claude/worktrees/${branch}`) {
	git(project, 'worktree', 'add', '-q', '-b', branch, place);
	return inFolder(project, place);
}
