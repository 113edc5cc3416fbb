/** Finds the names that a piece of code mentions. Invariant: there may be too many, but never too few. */
import {type Link, WHOLE} from './statement-names.js';

/** Stands for `import(…)` or `require(…)` with anything but a plain string, which could load any of the file's imports. */
export const ANY_IMPORT = '$anyImport';

const CHAIN = /[\p{ID_Continue}$]+(?:\.[\p{ID_Continue}$]+)*/gu;
const PLAIN_LOAD = /\b(?:import|require)\((['"])([^'"\\\n]+)\1\)/g;
/** These belong to the promise, whose callback gets the whole module. */
const ON_PROMISE = /\.(then|catch|finally)(?![\p{ID_Continue}$])/gu;
const OTHER_LOAD = /\b(?:import|require)(?=\s*[(/]|\.defer)/g;
const COMMENT_LINES = /^[ \t]*(\/\/.*|\/\*[\s\S]*?\*\/)/gm;

const nameFor = (specifier: string) => `$import${Buffer.from(specifier).toString('hex')}`;

export const headOf = (chain: string): string => chain.split('.', 1)[0] ?? chain;

/** Each `import('…')` in a file, as if it were a namespace import under a made-up name. */
export const loadLinks = (text: string): Link[] =>
	[...new Set(Array.from(text.matchAll(PLAIN_LOAD), ([, , from = '']) => from))].map(from => ({
		from,
		source: WHOLE,
		locals: [nameFor(from)],
		exports: [],
		hashes: [],
	}));

/** Each name with the properties that follow it, such as `util.clone`. */
export function chainsIn(text: string): string[] {
	const bare = text.replace(COMMENT_LINES, '');
	// A line of a template literal or of JSX text can look like a comment.
	const code = bare.includes('`') || /<\/|\/>/.test(text) ? text : bare;
	const named = code.replace(PLAIN_LOAD, (_, __, from) => ` ${nameFor(from)}`).replace(ON_PROMISE, ' ');
	return named.replace(OTHER_LOAD, () => ANY_IMPORT).match(CHAIN) ?? [];
}
