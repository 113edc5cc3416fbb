/**
 * What was tracked at one moment, as plain data that is kept with the history.
 * Invariant: a file that turns up is a creation only if the last scope covered it. Otherwise it may have been there
 * all along, and no undo may delete it.
 */

import {memoized} from '../../system/collections.js';
import {parentOf} from '../../system/paths.js';
import type {Untracked} from '../types.js';
import {type OuterGitignore, Rules} from './rules.js';
import {isInVersionControlFolder} from './version-control.js';

export interface Scope {
	include: readonly string[];
	exclude: readonly string[];
	/** Each folder that has a .gitignore, with its text. */
	gitignores: [folder: string, text: string][];
	/** Folders and files that were not looked into, such as linked worktrees and unreadable ones. */
	unseen: string[];
	/** These two are missing from a scope that was saved in format 1. */
	outer?: readonly OuterGitignore[];
	repositories?: (readonly [folder: string, committed: readonly string[], excludes?: OuterGitignore])[];
}

/** Says why a file is not tracked, and nothing if it is. */
export type Coverage = (file: string) => Untracked | undefined;

/** The rules in a folder, or why it was not looked into. */
function rulesOf(scope: Scope, top: Rules): (folder: string) => Rules | Untracked {
	const gitignores = new Map(scope.gitignores);
	const repositories = new Map(
		scope.repositories?.map(([folder, committed, excludes]) => [folder, {committed, excludes}]),
	);
	const unseen = new Set(scope.unseen);
	const rulesIn = memoized(findRules);

	function findRules(folder: string): Rules | Untracked {
		const outside = folder === '' ? top : rulesIn(parentOf(folder));
		if (typeof outside === 'string') return outside;
		const inherited = folder === '' ? top : outside.enter(folder);
		if (unseen.has(folder)) return inherited.ignored ? 'ignored' : 'unseen';
		return inherited.within(folder, gitignores.get(folder), repositories.get(folder));
	}

	return rulesIn;
}

export function coverageOf(scope: Scope): Coverage {
	const top = Rules.forRoot(scope.include, scope.exclude, scope.outer);
	const rulesIn = rulesOf(scope, top);
	const unseen = new Set(scope.unseen);
	return file => {
		if (isInVersionControlFolder(file)) return 'version-control';
		if (top.excludes(file)) return 'excluded';
		const rules = unseen.has(file) ? 'unseen' : rulesIn(parentOf(file));
		if (typeof rules === 'string') return rules;
		return rules.tracks(file) ? undefined : 'ignored';
	};
}

/** Gives a test for whether git would leave a file out of a commit. */
export function gitIgnoringOf(scope: Scope): (file: string) => boolean {
	const rulesIn = rulesOf(scope, Rules.forRoot([], [], scope.outer));
	return file => {
		const rules = rulesIn(parentOf(file));
		return typeof rules === 'string' ? rules === 'ignored' : rules.isIgnoredByGit(file);
	};
}
