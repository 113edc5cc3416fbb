/** Colours code. A grammar is loaded when code in its language is first shown, and until then that code is plain. */
import type {HLJSApi, LanguageFn} from 'highlight.js';
import {remembered} from '../../system/collections.js';
import type {Line, Span, Style} from './line.js';

/** Highlighting runs between two keys, and some grammars are slow on long lines. */
const MOST_CHARACTERS = 16_000;
const LONGEST_LINE = 1000;

type Load = () => Promise<{default: LanguageFn}>;

/** By the names that fences and file endings give a language. */
// biome-ignore format: one language a line reads as a table
const GRAMMARS: [names: string, load: Load][] = [
	['typescript ts tsx mts cts javascript js jsx mjs cjs', () => import('highlight.js/lib/languages/typescript')],
	['bash sh shell zsh', () => import('highlight.js/lib/languages/bash')],
	['python py pyi', () => import('highlight.js/lib/languages/python')],
	['json jsonc jsonl', () => import('highlight.js/lib/languages/json')],
	['go golang', () => import('highlight.js/lib/languages/go')],
	['rust rs', () => import('highlight.js/lib/languages/rust')],
	['cpp c h cc hpp c++', () => import('highlight.js/lib/languages/cpp')],
	['csharp cs c#', () => import('highlight.js/lib/languages/csharp')],
	['java', () => import('highlight.js/lib/languages/java')],
	['kotlin kt', () => import('highlight.js/lib/languages/kotlin')],
	['swift', () => import('highlight.js/lib/languages/swift')],
	['ruby rb', () => import('highlight.js/lib/languages/ruby')],
	['php', () => import('highlight.js/lib/languages/php')],
	['sql', () => import('highlight.js/lib/languages/sql')],
	['css scss', () => import('highlight.js/lib/languages/css')],
	['xml html svg vue', () => import('highlight.js/lib/languages/xml')],
	['yaml yml', () => import('highlight.js/lib/languages/yaml')],
	['ini toml', () => import('highlight.js/lib/languages/ini')],
	['diff patch', () => import('highlight.js/lib/languages/diff')],
];

const STYLES: [scopes: RegExp, style: Style][] = [
	[/^(comment|quote)/, {dim: true}],
	[/^(keyword|selector-tag|name|meta)/, {color: 'magenta'}],
	[/^(string|regexp|addition)/, {color: 'green'}],
	[/^(number|literal|symbol)/, {color: 'yellow'}],
	[/^(title|section|selector)/, {color: 'blue'}],
	[/^(built_in|type|attr|variable)/, {color: 'cyan'}],
	[/^deletion/, {color: 'red'}],
];

const ENTITIES: Record<string, string> = {'&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'"};

const requested = new Map<string, Promise<void>>();
let highlighter: HLJSApi | undefined;

/** The library's stable output is HTML: nested spans around escaped text. */
function linesOfHtml(html: string): Line[] {
	const lines: Span[][] = [[]];
	const styles: Style[] = [];
	for (const [token, scope] of html.matchAll(/<span class="(?:hljs-)?([^"]*)">|<\/span>|\n|[^<\n]+/g)) {
		if (scope !== undefined) styles.push(STYLES.find(([scopes]) => scopes.test(scope))?.[1] ?? {});
		else if (token === '</span>') styles.pop();
		else if (token === '\n') lines.push([]);
		else
			lines.at(-1)?.push({...styles.at(-1), text: token.replace(/&#?\w+;/g, entity => ENTITIES[entity] ?? entity)});
	}
	return lines;
}

async function register(name: string, load: Load): Promise<void> {
	const [core, grammar] = await Promise.all([import('highlight.js/lib/core'), load()]);
	highlighter = core.default;
	highlighter.registerLanguage(name, grammar.default);
}

const grammarOf = (language: string) =>
	GRAMMARS.find(([names]) => names.split(' ').includes(language.toLowerCase()));

export const hasGrammar = (language: string): boolean => grammarOf(language) !== undefined;

/** One line for each of `code`. If they have to stay plain for now, `onLoaded` is called once the grammar is there. */
export function highlight(code: readonly string[], language: string, onLoaded: () => void): Line[] {
	const plainLines = code.map(text => [{text}]);
	const [names, load] = grammarOf(language) ?? [];
	const name = names?.split(' ')[0];
	if (!name || !load) return plainLines;
	if (!highlighter?.getLanguage(name)) {
		// If the grammar cannot be loaded, as when sidelight is upgraded under a running app, the code stays plain.
		remembered(requested, name, () => register(name, load)).then(onLoaded, () => {});
		return plainLines;
	}
	let room = MOST_CHARACTERS;
	const end = code.findIndex(line => {
		room -= line.length + 1;
		return room < 0 || line.length > LONGEST_LINE;
	});
	const head = end < 0 ? code : code.slice(0, end);
	if (head.length === 0) return plainLines;
	const {value} = highlighter.highlight(head.join('\n'), {language: name, ignoreIllegals: true});
	return [...linesOfHtml(value), ...plainLines.slice(head.length)];
}
