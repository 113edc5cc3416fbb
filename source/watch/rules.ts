/**
 * Decides which names in one folder are tracked.
 * Invariant: `exclude` beats being committed, `include` and `.env*`, which beat .gitignore files, read as git reads them.
 */
import {foldersAbove, nameOf} from '../base/paths.js';
import {Patterns} from './patterns.js';
import {isInVersionControlFolder} from './version-control.js';

/** A .gitignore above the project: the way from its folder down to the project, and its text. */
export type OuterGitignore = [way: string, text: string];

interface Facts {
	include?: Patterns;
	exclude?: Patterns;
	/** The folders that `include` patterns spell out before their first wildcard. */
	includedStems: string[];
	/** Deepest first. */
	gitignores: readonly Patterns[];
	/** The repository's committed files that patterns would leave out, and the folders that lead to them. */
	committed: ReadonlySet<string>;
	gitIgnoresFolder: boolean;
	isInPackages: boolean;
	ignored: boolean;
}

export class Rules {
	private constructor(private readonly facts: Facts) {}

	static forRoot(
		include: readonly string[],
		exclude: readonly string[],
		outer: readonly OuterGitignore[] = [],
	): Rules {
		const patterns = (lines: readonly string[]) => (lines.length > 0 ? Patterns.inFolder('', ...lines) : undefined);
		const stemOf = (pattern: string) => pattern.replace(/^\//, '').replace(/[^/]*([*?[].*)?$/, '');
		return new Rules({
			include: patterns(include),
			exclude: patterns(exclude),
			includedStems: include.map(line => stemOf(line.normalize())).filter(Boolean),
			gitignores: outer.flatMap(([way, text]) => Patterns.aboveProject(way, text) ?? []),
			committed: new Set(),
			gitIgnoresFolder: false,
			isInPackages: false,
			ignored: false,
		});
	}

	/** Whether the folder as a whole is left out. Single files in it may still be tracked. */
	get ignored(): boolean {
		return this.facts.ignored;
	}

	/** In `node_modules`, where nothing is followed but what is committed. */
	get isInPackages(): boolean {
		return this.facts.isInPackages;
	}

	/** Adds what a folder itself says. `committed` makes it a repository's top, where patterns from outside end. */
	within(folder: string, gitignore: string | undefined, committed: readonly string[] | undefined): Rules {
		const facts = {...this.facts};
		if (committed) {
			facts.committed = new Set(
				committed.flatMap(path => [path, ...foldersAbove(path)]).map(path => path.normalize()),
			);
			if (folder !== '') Object.assign(facts, {gitignores: [], gitIgnoresFolder: false, isInPackages: false});
		}
		if (gitignore !== undefined && !facts.gitIgnoresFolder)
			facts.gitignores = [Patterns.inFolder(folder, gitignore), ...facts.gitignores];
		return new Rules(facts);
	}

	excludes(path: string): boolean {
		return !!this.facts.exclude?.match(path);
	}

	tracks(file: string): boolean {
		if (isInVersionControlFolder(nameOf(file)) || this.excludes(file)) return false;
		if (this.#isCommitted(file)) return true;
		if (this.#isPackages(file)) return false;
		return nameOf(file).startsWith('.env') || !this.#gitIgnores(file) || !!this.facts.include?.match(file);
	}

	looksInto(folder: string): boolean {
		return !isInVersionControlFolder(nameOf(folder)) && (!this.#isPackages(folder) || this.#isCommitted(folder));
	}

	/** The rules inside a subfolder, before what it says itself is added. */
	enter(folder: string): Rules {
		const path = `${folder}/`;
		const gitIgnoresFolder = this.#gitIgnores(path);
		const gitignores = gitIgnoresFolder
			? []
			: this.facts.gitignores.map(each => (each.match(path) ? each.except(folder) : each));
		const ignored =
			this.excludes(path) || (gitIgnoresFolder && !this.#isCommitted(folder) && !this.#mayHoldIncluded(path));
		return new Rules({
			...this.facts,
			gitignores,
			gitIgnoresFolder,
			isInPackages: this.#isPackages(folder),
			ignored,
		});
	}

	#isCommitted(path: string): boolean {
		return this.facts.committed.size > 0 && this.facts.committed.has(path.normalize());
	}

	#isPackages(path: string): boolean {
		return this.facts.isInPackages || nameOf(path) === 'node_modules';
	}

	#mayHoldIncluded(folder: string): boolean {
		const {include, includedStems} = this.facts;
		const path = folder.normalize();
		return !!include?.match(folder) || includedStems.some(stem => stem.startsWith(path) || path.startsWith(stem));
	}

	#gitIgnores(path: string): boolean {
		if (this.facts.gitIgnoresFolder) return true;
		for (const patterns of this.facts.gitignores) {
			const answer = patterns.match(path);
			if (answer !== undefined) return answer;
		}
		return false;
	}
}
