/**
 * Decides which names in one folder are tracked.
 * Invariant: `exclude` beats being committed, `include` and `.env*`, which beat .gitignore files, read as git reads them.
 */
import {foldersAbove, nameOf} from '../../system/paths.js';
import {Patterns} from './patterns.js';
import {isInVersionControlFolder} from './version-control.js';

/** A .gitignore above the project: the way from its folder down to the project, and its text. */
export type OuterGitignore = [way: string, text: string];

/** What a repository adds to the .gitignore files below its top, or below the project if that is further down. */
export interface RepositoryRules {
	/** The files in git's index that patterns would leave out. */
	committed: readonly string[];
	/** `.git/info/exclude` with the user's global list. */
	excludes?: OuterGitignore;
}

/** Never changed once made: `within` and `enter` give new ones. */
export class Rules {
	/** Whether the folder as a whole is left out. Single files in it may still be tracked. */
	ignored = false;
	/** In `node_modules`, where nothing is followed but what is committed. */
	isInPackages = false;
	private include: Patterns | undefined;
	private exclude: Patterns | undefined;
	/** The folders that `include` patterns spell out before their first wildcard. */
	private includedStems: readonly string[] = [];
	/** Deepest first. */
	private gitignores: readonly Patterns[] = [];
	/** The repository's committed files that patterns would leave out, and the folders that lead to them. */
	private committed: ReadonlySet<string> | undefined;
	private gitIgnoresFolder = false;

	static forRoot(include: readonly string[], exclude: readonly string[], outer: readonly OuterGitignore[] = []) {
		const patterns = (lines: readonly string[]) => (lines.length > 0 ? Patterns.inFolder('', ...lines) : undefined);
		const stemOf = (pattern: string) => pattern.replace(/^\//, '').replace(/[^/]*([*?[].*)?$/, '');
		const rules = new Rules();
		rules.include = patterns(include);
		rules.exclude = patterns(exclude);
		rules.includedStems = include.map(line => stemOf(line.normalize())).filter(Boolean);
		rules.gitignores = outer
			.map(([way, text]) => Patterns.aboveProject(way, text))
			.filter(each => each !== undefined);
		return rules;
	}

	/** Adds what a folder itself says. `repository` makes it a repository's top, where patterns from outside end. */
	within(folder: string, gitignore: string | undefined, repository: RepositoryRules | undefined): Rules {
		const rules: Rules = Object.assign(new Rules(), this);
		if (repository) {
			const paths = repository.committed.flatMap(path => [path, ...foldersAbove(path)]);
			rules.committed = new Set(paths.map(path => path.normalize()));
			if (folder !== '') Object.assign(rules, {gitignores: [], gitIgnoresFolder: false, isInPackages: false});
			const [way, text = ''] = repository.excludes ?? [];
			const excludes = way ? Patterns.aboveProject(way, text) : Patterns.inFolder(folder, text);
			if (excludes && text !== '') rules.gitignores = [...rules.gitignores, excludes];
		}
		if (gitignore !== undefined && !rules.gitIgnoresFolder)
			rules.gitignores = [Patterns.inFolder(folder, gitignore), ...rules.gitignores];
		return rules;
	}

	/** Whether git would leave the file out of a commit, though it may be tracked here. */
	isIgnoredByGit(file: string): boolean {
		return !this.#isCommitted(file) && this.#gitIgnores(file);
	}

	excludes(path: string): boolean {
		return !!this.exclude?.match(path);
	}

	tracks(file: string): boolean {
		if (isInVersionControlFolder(nameOf(file)) || this.excludes(file)) return false;
		if (this.#isCommitted(file)) return true;
		if (this.#isPackages(file)) return false;
		return nameOf(file).startsWith('.env') || !this.#gitIgnores(file) || !!this.include?.match(file);
	}

	looksInto(folder: string): boolean {
		return !isInVersionControlFolder(nameOf(folder)) && (!this.#isPackages(folder) || this.#isCommitted(folder));
	}

	/** The rules inside a subfolder, before what it says itself is added. */
	enter(folder: string): Rules {
		const path = `${folder}/`;
		const rules: Rules = Object.assign(new Rules(), this);
		rules.gitIgnoresFolder = this.#gitIgnores(path);
		rules.gitignores = rules.gitIgnoresFolder
			? []
			: this.gitignores.map(each => (each.match(path) ? each.except(folder) : each));
		rules.isInPackages = this.#isPackages(folder);
		rules.ignored =
			this.excludes(path) || (rules.gitIgnoresFolder && !this.#isCommitted(folder) && !this.#mayHoldIncluded(path));
		return rules;
	}

	#isCommitted(path: string): boolean {
		return !!this.committed?.size && this.committed.has(path.normalize());
	}

	#isPackages(path: string): boolean {
		return this.isInPackages || nameOf(path) === 'node_modules';
	}

	#mayHoldIncluded(folder: string): boolean {
		const {include, includedStems} = this;
		const path = folder.normalize();
		return !!include?.match(folder) || includedStems.some(stem => stem.startsWith(path) || path.startsWith(stem));
	}

	#gitIgnores(path: string): boolean {
		if (this.gitIgnoresFolder) return true;
		for (const patterns of this.gitignores) {
			const answer = patterns.match(path);
			if (answer !== undefined) return answer;
		}
		return false;
	}
}
