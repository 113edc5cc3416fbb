/**
 * Which files pyright's configuration includes. The server cannot be asked: it also answers for an excluded file
 * once another has imported it, which its command line does not.
 */
import {dirname, join} from 'node:path';
import type {ProjectFiles} from '../project-files.js';

const MOST_EXTENDS = 10;
const WILDCARDS: Record<string, string> = {'/**': '(/[^/.][^/]*)*', '*': '[^/]*', '?': '[^/]'};
const STRING_OR_COMMENT = /("[^"\n]*"|'[^'\n]*')|(?:#|\/\/).*|\/\*[\s\S]*?\*\//g;

function settingsIn(files: ProjectFiles, config: string): string {
	const text = files.text(config).replace(STRING_OR_COMMENT, (_, string) => string ?? '');
	return config.endsWith('.toml')
		? (/^\s*\[tool\.pyright\]([\s\S]*?)(?=^\s*\[|$(?![\s\S]))/m.exec(text)?.[1] ?? '')
		: text;
}

/** A setting's paths, relative to the project. JSON and TOML write strings and lists of them alike. */
function pathsOf(files: ProjectFiles, config: string, key: string, depth = 0): string[] | undefined {
	const settings = settingsIn(files, config);
	const stringsOf = (name: string) => {
		const value = new RegExp(
			`(?:^|[\\s{,])"?${name}"?\\s*[:=]\\s*(\\[(?:"[^"]*"|'[^']*'|[\\s,])*\\]|"[^"]*"|'[^']*')`,
		).exec(settings)?.[1];
		return value?.match(/"[^"]*"|'[^']*'/g)?.map(quoted => join(dirname(config), quoted.slice(1, -1)));
	};
	const base = depth < MOST_EXTENDS ? stringsOf('extends')?.[0] : undefined;
	return stringsOf(key) ?? (base ? pathsOf(files, base, key, depth + 1) : undefined);
}

function matcherOf(pattern: string): RegExp {
	const rooted = join('/', pattern).replace(/\/$/, '');
	return new RegExp(`^${rooted.replace(/\/\*\*|[^\w/]/g, sign => WILDCARDS[sign] ?? `\\${sign}`)}(/|$)`);
}

export function inPyrightScope(files: ProjectFiles, root: string): (path: string) => boolean {
	const config = join(root, files.exists(root, 'pyrightconfig.json') ? 'pyrightconfig.json' : 'pyproject.toml');
	const include = (pathsOf(files, config, 'include') ?? [root]).map(matcherOf);
	const exclude = (pathsOf(files, config, 'exclude') ?? [join(root, '**/.*')]).map(matcherOf);
	return path => include.some(each => each.test(`/${path}`)) && !exclude.some(each => each.test(`/${path}`));
}
