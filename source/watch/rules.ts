/**
 * Decides which names in one folder are tracked.
 * Invariant: `exclude` beats `include`, which with `.env*` beats .gitignore files, which are read as git reads them.
 */
import ignore, {type Ignore} from 'ignore';
import {nameOf} from './paths.js';

/** The library remembers every path that it is asked about, and each save brings a new temporary name. */
const ANSWERS_REMEMBERED = 2000;

/** Patterns and paths are normalised, since an accent may be saved as one character or as two. */
const compile = (...patterns: (string | Ignore)[]): Ignore =>
	patterns.reduce<Ignore>(
		(matcher, each) => matcher.add(typeof each === 'string' ? each.normalize() : each),
		ignore({ignorecase: process.platform === 'darwin', allowRelativePaths: true}),
	);

/** One list of patterns, which speaks of the paths below `folder`. */
class Patterns {
	#matcher: Ignore;
	#asked = 0;

	constructor(
		readonly folder: string,
		...patterns: (string | Ignore)[]
	) {
		this.#matcher = compile(...patterns);
	}

	/** Undefined when no pattern speaks of the path. A folder's path ends in `/`. */
	match(path: string): boolean | undefined {
		if (++this.#asked % ANSWERS_REMEMBERED === 0) this.#matcher = compile(this.#matcher);
		const {ignored, unignored} = this.#matcher.test(this.#relative(path));
		return ignored || (unignored ? false : undefined);
	}

	/** For use below a folder that these patterns match but a deeper .gitignore has brought back. */
	except(folder: string): Patterns {
		return new Patterns(this.folder, this.#matcher, `!/${this.#relative(folder).replace(/[\\*?[\]]/g, '\\$&')}/`);
	}

	#relative(path: string): string {
		return (this.folder === '' ? path : path.slice(this.folder.length + 1)).normalize();
	}
}

interface Configured {
	include?: Patterns;
	exclude?: Patterns;
	/** The folders that `include` patterns spell out before their first wildcard. */
	includedStems: string[];
}

export class Rules {
	private constructor(
		private readonly configured: Configured,
		/** Deepest first. */
		private readonly gitignores: readonly Patterns[],
		private readonly gitIgnoresFolder: boolean,
		/** Whether the folder as a whole is left out. Single files in it may still be tracked. */
		readonly ignored: boolean,
	) {}

	static forRoot(include: readonly string[], exclude: readonly string[]): Rules {
		const patterns = (lines: readonly string[]) => (lines.length > 0 ? new Patterns('', ...lines) : undefined);
		const includedStems = include
			.map(line =>
				line
					.normalize()
					.replace(/^\//, '')
					.replace(/[^/]*([*?[].*)?$/, ''),
			)
			.filter(Boolean);
		return new Rules({include: patterns(include), exclude: patterns(exclude), includedStems}, [], false, false);
	}

	withGitignore(folder: string, text: string | undefined): Rules {
		if (text === undefined || this.gitIgnoresFolder) return this;
		return new Rules(this.configured, [new Patterns(folder, text), ...this.gitignores], false, this.ignored);
	}

	tracks(file: string): boolean {
		if (this.configured.exclude?.match(file)) return false;
		return nameOf(file).startsWith('.env') || !this.#gitIgnores(file) || !!this.configured.include?.match(file);
	}

	/** The rules inside a subfolder, before its own .gitignore is added. */
	enter(folder: string): Rules {
		const {include, exclude} = this.configured;
		const path = `${folder}/`;
		const gitIgnored = this.#gitIgnores(path);
		const gitignores = gitIgnored
			? []
			: this.gitignores.map(each => (each.match(path) ? each.except(folder) : each));
		const ignored = !!exclude?.match(path) || (gitIgnored && !include?.match(path) && !this.#leadsToIncluded(path));
		return new Rules(this.configured, gitignores, gitIgnored, ignored);
	}

	#leadsToIncluded(folder: string): boolean {
		const path = folder.normalize();
		return this.configured.includedStems.some(stem => stem.startsWith(path) || path.startsWith(stem));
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
