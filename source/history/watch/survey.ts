/** What the tree as a whole amounts to: its files, its scope and its errors. */

import type {ErrorMessage} from '../../system/errors.js';
import {childOf} from '../../system/paths.js';
import {badNames, grewTooLarge, unreadable} from './errors.js';
import type {Obstacle, SeenFile} from './folder.js';
import type {Scope} from './scope.js';
import type {Tree} from './tree.js';
import type {TreeOptions} from './types.js';

export function filesOf(tree: Tree): Map<string, SeenFile> {
	const files = new Map<string, SeenFile>();
	for (const folder of tree.top.withDescendants()) {
		for (const [name, file] of folder.files) files.set(childOf(folder.path, name), file);
	}
	return files;
}

export function survey(tree: Tree, {include, exclude, maxFiles}: TreeOptions) {
	const repositories: Scope['repositories'] = [];
	for (const {path, repository} of tree.repositories)
		repositories.push([path, repository?.committed ?? [], repository?.excludes]);
	const scope: Scope = {include, exclude, gitignores: [], unseen: [], outer: tree.outer, repositories};
	const blocked: Record<Obstacle, string[]> = {unreadable: [], 'bad-name': [], 'over-limit': []};
	for (const folder of tree.top.withDescendants()) {
		if (folder.gitignore !== undefined) scope.gitignores.push([folder.path, folder.gitignore]);
		if (folder.state !== 'open') scope.unseen.push(folder.path);
		if (folder.state === 'unreadable' && !folder.inherited.ignored) blocked.unreadable.push(folder.path);
		for (const [name, obstacle] of folder.obstacles) {
			scope.unseen.push(childOf(folder.path, name));
			blocked[obstacle].push(childOf(folder.path, name));
		}
	}
	const errors: ErrorMessage[] = [];
	if (blocked.unreadable.length > 0) errors.push(unreadable(blocked.unreadable));
	if (blocked['bad-name'].length > 0) errors.push(badNames(blocked['bad-name']));
	if (blocked['over-limit'].length > 0) errors.push(grewTooLarge(blocked['over-limit'], maxFiles));
	return {scope, errors, scopeVersion: tree.scopeVersion};
}
