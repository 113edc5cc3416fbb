/**
 * What a TypeScript module takes from each of its imports, going by its text alone. That is far cheaper than its syntax
 * tree, and shows for most changes that they pass it by. Invariant: there may be too many names, but never too few.
 */
import {specifiersIn, withoutDocComments} from '../lookup-finder.js';
import {WORD} from '../reach/statement-names.js';

/** By module specifier. Undefined stands for any name. */
export type Sketch = Map<string, ReadonlySet<string> | undefined>;

/** With this, it is certain to be a module. */
const STARTS_WITH_LINK =
	/^(?:\s|\/\/.*[\r\n]|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/|(['"])use \w+\1;?)*(?:export\s|import\s+(?:type\s+)?(?:[{*'"]|\w+(?:,|\s+from\s)))/;
const PLAIN_LINK = /^(?:import|export) (?:type )?(?:\{([\w\s,$]*)\}|\* as ([\w$]+)) from (['"])([^'"\n]+)\3/gm;
/** What only the syntax tree can make sense of. */
const UNUSUAL = /\bdeclare\s+(global|module)\b|\bexport\s+as\s+namespace\b|\b(from|import)\s*['"][^'"\n]*\\/;
const ESCAPED_LETTER = /\\u(00|\{0*)(24|3\d|[46][1-9a-f]|[57][\da]|5f)/i;
const BEFORE_A_VALUE =
	'typeof|keyof|return|throw|yield|await|void|delete|new|in|of|instanceof|case|default|else|do|extends|implements|as|satisfies|is';
/** After this, a name is the end of a longer one, a property, part of a string or a path, a declaration, or prose. */
const NO_REFERENCE_FOLLOWS = new RegExp(`([\\w$'"]|[\\w$)\\]][./]|[a-z](?<!${BEFORE_A_VALUE}) )$`);

/** Before this, a name is that of an optional property, or prose. */
const FOLLOWS_NO_REFERENCE = /^(\?:| (?!(as|in|instanceof|satisfies|extends|implements)\b)[a-zA-Z])/;

const mayBeReference = (code: string, start: number, end: number): boolean =>
	!NO_REFERENCE_FOLLOWS.test(code.slice(Math.max(0, start - 20), start)) &&
	!FOLLOWS_NO_REFERENCE.test(code.slice(end, end + 20));

/** The names after `namespace.`, or undefined if it is also used as a whole. */
function takenFrom(namespace: string, code: string): string[] | undefined {
	const names: string[] = [];
	const uses = new RegExp(
		`${namespace.replaceAll('$', '\\$')}(?![\\w$])(?:\\s*\\.([\\p{ID_Continue}$\\\\]+))?`,
		'gu',
	);
	for (const {1: name, index} of code.matchAll(uses)) {
		if (name?.includes('\\')) return undefined;
		if (name) names.push(name);
		else if (mayBeReference(code, index, index + namespace.length)) return undefined;
	}
	return names;
}

/** Undefined for a file that has to be parsed. */
export function sketchOf(file: string, text: string): Sketch | undefined {
	if (!/\.[cm]?tsx?$/.test(file) || /\.d\.(.*\.)?[cm]?ts$/.test(file)) return undefined;
	const withoutDocs = withoutDocComments(text);
	if (!STARTS_WITH_LINK.test(withoutDocs) || UNUSUAL.test(withoutDocs) || ESCAPED_LETTER.test(withoutDocs))
		return undefined;
	const code = withoutDocs.replace(PLAIN_LINK, '');
	const sketch: Sketch = new Map();
	for (const [statement, list, namespace = '', , from = ''] of withoutDocs.matchAll(PLAIN_LINK)) {
		// JSX can mention a namespace without naming it.
		const isWhole = statement.startsWith('export') || file.endsWith('x');
		const names =
			list === undefined ? (isWhole ? undefined : takenFrom(namespace, code)) : (list.match(WORD) ?? []);
		const earlier = sketch.has(from) ? sketch.get(from) : [];
		sketch.set(from, earlier && names && new Set([...earlier, ...names]));
	}
	for (const from of specifiersIn(code)) sketch.set(from, undefined);
	// Copied, or the names would keep the file's whole text in memory.
	return structuredClone(sketch);
}
