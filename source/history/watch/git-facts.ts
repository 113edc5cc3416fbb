/** What git has to say about tracking: its .gitignore files, its own lists of what to ignore, and its index. */

import {existsSync, fstatSync, readFileSync} from 'node:fs';
import {homedir} from 'node:os';
import {dirname, join, relative, resolve} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {gitFolderOf, repositoryTop} from '../../project/repository.js';
import {gitLine, runGit} from '../../project/run-git.js';
import {commonFolderOf} from '../../project/worktrees.js';
import {unlessSystemError} from '../../system/errors.js';
import {NO_FOLLOW, withOpenFile} from '../../system/open-file.js';
import {childOf, foldersAbove} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import {changeKeyOf, statOf} from '../../system/stats.js';
import type {OuterGitignore, RepositoryRules} from './rules.js';

const PATTERNS = ['--exclude-standard', '--exclude=node_modules'];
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

/** The user's list and then the repository's, so that the later has the last word. */
function excludeFilesOf(top: string): string[] {
	const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore');
	const named = gitLine(top, 'config', '--path', 'core.excludesFile');
	return [named ? resolve(top, named) : usual, join(commonFolderOf(top), 'info/exclude')];
}

/** Unlike a .gitignore, such a list may be a link, as into a folder of dotfiles. */
const readExcludes = (path: string): string => readGitignore(realPath(path)) ?? '';

const NO_REPOSITORY: RepositoryRules = {committed: []};

interface Known {
	changeKey: string;
	excludeFiles: string[];
	rules: RepositoryRules;
}

/** Asks git again only when its answer may have changed. */
export class GitRules {
	/** Why git gave no answer, by repository. Its last answer then stands. */
	readonly failures = new Map<string, string>();
	readonly #known = new Map<string, Known>();

	/** `clientSettings` stay tracked where only git's own lists hide them, which is how `init` keeps them out of git. */
	constructor(
		private readonly root: string,
		private readonly clientSettings: readonly string[],
	) {}

	/** Gives the same object for as long as it says the same. */
	in(folder: string): RepositoryRules {
		const absolute = join(this.root, folder);
		const top = repositoryTop(absolute);
		if (top === undefined) return NO_REPOSITORY;
		const known = this.#known.get(folder);
		const index = join(gitFolderOf(top), 'index');
		const sources = [index, join(commonFolderOf(top), 'config'), join(homedir(), '.gitconfig')];
		const changeKeyWith = (files: string[]) => [...sources, ...files].map(path => changeKeyOf(statOf(path))).join();
		if (known && known.changeKey === changeKeyWith(known.excludeFiles)) return known.rules;

		const excludeFiles = excludeFilesOf(top);
		const changeKey = changeKeyWith(excludeFiles);
		const exceptions = this.clientSettings.map(path => `!**/${path}`);
		const text = [...excludeFiles.map(readExcludes), ...exceptions].join('\n');
		// There is no index until something has been added.
		const committed = existsSync(index) ? this.#committedIn(folder) : [];
		const found: RepositoryRules = {
			committed: committed ?? known?.rules.committed ?? [],
			excludes: [relative(top, absolute), text],
		};
		const rules = known && isDeepStrictEqual(found, known.rules) ? known.rules : found;
		this.#known.set(folder, {changeKey, excludeFiles, rules});
		return rules;
	}

	/** For a folder that is no repository's top, or no longer. */
	forget(folder: string): void {
		this.#known.delete(folder);
		this.failures.delete(folder);
	}

	patternsChangedIn(folder: string): void {
		const known = [folder, ...foldersAbove(folder), ''].map(top => this.#known.get(top)).find(Boolean);
		if (known) known.changeKey = '';
	}

	#committedIn(folder: string): string[] | undefined {
		const answer = runGit(join(this.root, folder), ...LIST_IGNORED);
		if (answer.kind === 'failed') {
			this.failures.set(folder, answer.reason);
			return undefined;
		}
		this.failures.delete(folder);
		return answer.text
			.split('\0')
			.filter(Boolean)
			.map(path => childOf(folder, path));
	}
}
