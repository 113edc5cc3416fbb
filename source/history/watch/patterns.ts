/** Matches paths against patterns in .gitignore syntax. */
import ignore, {type Ignore} from 'ignore';

/** The library remembers every path that it is asked about, and each save brings a new temporary name. */
const ANSWERS_REMEMBERED = 2000;

/** Patterns and paths are normalised, since an accent may be saved as one character or as two. */
const compile = (...patterns: (string | Ignore)[]): Ignore =>
	patterns.reduce<Ignore>(
		(matcher, each) => matcher.add(typeof each === 'string' ? each.normalize() : each),
		ignore({ignorecase: process.platform === 'darwin', allowRelativePaths: true}),
	);

/** Turns a path in the project into the one that a list of patterns knows it by. */
type Relative = (path: string) => string;

/** No sensible pattern names this, so one that matches it matches everything. */
const ANY_NAME = '\u0001';

const broughtBack = (folder: string): string => `!/${folder.replace(/[\\*?[\]]/g, '\\$&')}/`;

export class Patterns {
	#matcher: Ignore;
	#asked = 0;

	private constructor(
		private readonly relative: Relative,
		...patterns: (string | Ignore)[]
	) {
		this.#matcher = compile(...patterns);
	}

	/** Patterns that speak of the paths below a folder of the project. */
	static inFolder(folder: string, ...patterns: string[]): Patterns {
		return new Patterns(path => (folder === '' ? path : path.slice(folder.length + 1)), ...patterns);
	}

	/**
	 * Patterns from a folder above the project, from which `way` leads down to it. A project that they ignore as a whole
	 * was still opened to be tracked, so they then apply only to what is in it, and not at all if that is everything.
	 */
	static aboveProject(way: string, text: string): Patterns | undefined {
		const patterns = new Patterns(path => `${way}/${path}`, text);
		if (!patterns.match('')) return patterns;
		const folders = way.split('/').map((_, at, names) => names.slice(0, at + 1).join('/'));
		const inside = new Patterns(patterns.relative, text, ...folders.map(broughtBack));
		return inside.match(ANY_NAME) ? undefined : inside;
	}

	/** Undefined when no pattern speaks of the path. A folder's path ends in `/`. */
	match(path: string): boolean | undefined {
		this.#asked++;
		if (this.#asked % ANSWERS_REMEMBERED === 0) this.#matcher = compile(this.#matcher);
		const {ignored, unignored} = this.#matcher.test(this.relative(path).normalize());
		return ignored || (unignored ? false : undefined);
	}

	/** For use below a folder that these patterns match but a deeper .gitignore has brought back. */
	except(folder: string): Patterns {
		return new Patterns(this.relative, this.#matcher, broughtBack(this.relative(folder)));
	}
}
