/** What git has to say about tracking: its .gitignore files, and its index. */

import {fstatSync, readFileSync} from 'node:fs';
import {dirname, join, relative} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {gitFolderOf, repositoryTop} from '../../project/repository.js';
import {runGit} from '../../project/run-git.js';
import {unlessSystemError} from '../../system/errors.js';
import {NO_FOLLOW, withOpenFile} from '../../system/open-file.js';
import {childOf, foldersAbove} from '../../system/paths.js';
import {changeKeyOf, statOf} from '../../system/stats.js';
import type {OuterGitignore} from './rules.js';

const PATTERNS = ['--exclude-per-directory=.gitignore', '--exclude=node_modules'];
const LIST_IGNORED = ['ls-files', '-z', '--cached', '--ignored', ...PATTERNS];

/** As for git, one that is missing, unreadable or not a plain file has no patterns. */
export function readGitignore(path: string): string | undefined {
	const read = (file: number) =>
		fstatSync(file).isFile() ? new TextDecoder().decode(readFileSync(file)) : undefined;
	return unlessSystemError(() => withOpenFile(path, NO_FOLLOW, read));
}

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

function indexChangeKey(folder: string): string | undefined {
	const top = repositoryTop(folder);
	// There is no index until something has been added.
	const stats = top && statOf(join(gitFolderOf(top), 'index'));
	return stats ? changeKeyOf(stats) : undefined;
}

/** The files in git's index that a pattern would leave out. Git is asked again only when that may have changed. */
export class CommittedFiles {
	/** Why git gave no answer, by repository. Its last answer then stands. */
	readonly failures = new Map<string, string>();
	readonly #known = new Map<string, {changeKey: string | undefined; paths: readonly string[]}>();

	constructor(private readonly root: string) {}

	/** Gives the same array for as long as it holds the same paths. */
	in(folder: string): readonly string[] {
		const absolute = join(this.root, folder);
		const changeKey = indexChangeKey(absolute);
		const known = this.#known.get(folder);
		if (known && known.changeKey === changeKey) return known.paths;
		const answer =
			changeKey === undefined ? {kind: 'answered' as const, text: ''} : runGit(absolute, ...LIST_IGNORED);
		let paths = known?.paths ?? [];
		if (answer.kind === 'failed') this.failures.set(folder, answer.reason);
		else {
			this.failures.delete(folder);
			const names = answer.text.split('\0').filter(Boolean);
			const listed = names.map(path => childOf(folder, path));
			if (!isDeepStrictEqual(listed, paths)) paths = listed;
		}
		this.#known.set(folder, {changeKey, paths});
		return paths;
	}

	/** For a folder that is no repository's top, or no longer. */
	forget(folder: string): void {
		this.#known.delete(folder);
		this.failures.delete(folder);
	}

	patternsChangedIn(folder: string): void {
		const [known] = [folder, ...foldersAbove(folder), ''].flatMap(top => this.#known.get(top) ?? []);
		if (known) known.changeKey = '';
	}
}
