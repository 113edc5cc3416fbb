/**
 * What was tracked at one moment, as plain data that is kept with the history.
 * Invariant: a file that turns up is a creation only if the last scope covered it. Otherwise it may have been there
 * all along, and no undo may delete it.
 */
import {parentOf} from './paths.js';
import {Rules} from './rules.js';

export interface Scope {
	include: readonly string[];
	exclude: readonly string[];
	/** Each folder that has a .gitignore, with its text. */
	gitignores: [folder: string, text: string][];
	/** Folders and files that were not looked into, such as nested worktrees and unreadable ones. */
	unseen: string[];
}

export function coverageOf(scope: Scope): (file: string) => boolean {
	const gitignores = new Map(scope.gitignores);
	const unseen = new Set(scope.unseen);
	const known = new Map<string, Rules | undefined>();

	function rulesIn(folder: string): Rules | undefined {
		if (unseen.has(folder)) return undefined;
		if (!known.has(folder)) {
			const inherited =
				folder === '' ? Rules.forRoot(scope.include, scope.exclude) : rulesIn(parentOf(folder))?.enter(folder);
			known.set(folder, inherited?.withGitignore(folder, gitignores.get(folder)));
		}
		return known.get(folder);
	}

	return file => !unseen.has(file) && (rulesIn(parentOf(file))?.tracks(file) ?? false);
}
