/** What git knows about tracking that the project's own .gitignore files do not say. */
import {dirname, join, relative} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {childOf, foldersAbove} from '../base/paths.js';
import {gitFolderOf, repositoryTop} from '../base/repository.js';
import {runGit} from '../base/run-git.js';
import {changeKeyOf, statOf} from '../base/stats.js';
import {readGitignore} from './gitignore.js';
import type {OuterGitignore} from './rules.js';

const LIST_IGNORED = [
	'ls-files',
	'-z',
	'--cached',
	'--ignored',
	'--exclude-per-directory=.gitignore',
	'--exclude=node_modules',
];

/** The .gitignore files between the repository's top and the project, nearest first. */
export function outerGitignores(root: string): OuterGitignore[] {
	const top = repositoryTop(root) ?? root;
	const found: OuterGitignore[] = [];
	for (let folder = root; folder !== top; ) {
		folder = dirname(folder);
		const text = readGitignore(join(folder, '.gitignore'));
		if (text !== undefined) found.push([relative(folder, root), text]);
	}
	return found;
}

function indexStamp(folder: string): string | undefined {
	const top = repositoryTop(folder);
	// There is no index until something has been added.
	const stats = top && statOf(join(gitFolderOf(top), 'index'));
	return stats ? changeKeyOf(stats) : undefined;
}

/** The files in git's index that a pattern would leave out. Git is asked again only when that may have changed. */
export class CommittedFiles {
	/** Why git gave no answer, by repository. Its last answer then stands. */
	readonly failures = new Map<string, string>();
	readonly #known = new Map<string, {stamp: string | undefined; paths: readonly string[]}>();

	constructor(private readonly root: string) {}

	/** Gives the same array for as long as it holds the same paths. */
	in(folder: string): readonly string[] {
		const absolute = join(this.root, folder);
		const stamp = indexStamp(absolute);
		const known = this.#known.get(folder);
		if (known && known.stamp === stamp) return known.paths;
		const answer = stamp === undefined ? {kind: 'answered' as const, text: ''} : runGit(absolute, ...LIST_IGNORED);
		let paths = known?.paths ?? [];
		if (answer.kind === 'failed') this.failures.set(folder, answer.reason);
		else {
			this.failures.delete(folder);
			const listed = answer.text
				.split('\0')
				.slice(0, -1)
				.map(path => childOf(folder, path));
			if (!isDeepStrictEqual(listed, paths)) paths = listed;
		}
		this.#known.set(folder, {stamp, paths});
		return paths;
	}

	/** For a folder that is no repository's top, or no longer. */
	forget(folder: string): void {
		this.#known.delete(folder);
		this.failures.delete(folder);
	}

	patternsChangedIn(folder: string): void {
		const [known] = [folder, ...foldersAbove(folder), ''].flatMap(top => this.#known.get(top) ?? []);
		if (known) known.stamp = '';
	}
}
