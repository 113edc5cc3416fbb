/**
 * Which files pyright's configuration includes. The server cannot be asked: it also answers for an excluded file
 * once another has imported it, which its command line does not.
 */

import {dirname, resolve} from 'node:path';
import {jsonTable, stringsIn, tableAt, tomlTable} from '../../checks/files/config-text.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {memoized} from '../../system/collections.js';
import type {Fields} from '../../system/fields.js';
import {reachable} from '../../system/reachable.js';

const WILDCARDS: Record<string, string> = {'/**': '(/[^/.][^/]*)*', '*': '[^/]*', '?': '[^/]'};

function settingsChain(files: ProjectFiles, first: string): Map<string, Fields | undefined> {
	const settingsOf = memoized((config: string) => {
		const text = files.text(config);
		return config.endsWith('.toml') ? tableAt(tomlTable(text), 'tool', 'pyright') : jsonTable(text);
	});
	const baseOf = (config: string) =>
		stringsIn(settingsOf(config)?.extends).map(path => resolve(config, '..', path));
	return new Map(Array.from(reachable([first], baseOf), config => [config, settingsOf(config)]));
}

const matcherOf = (pattern: string): RegExp =>
	new RegExp(`^${pattern.replace(/\/\*\*|[^\w/]/g, sign => WILDCARDS[sign] ?? `\\${sign}`)}(/|$)`);

export function pyrightScope(files: ProjectFiles, root: string) {
	const name = files.exists(root, 'pyrightconfig.json') ? 'pyrightconfig.json' : 'pyproject.toml';
	const chain = settingsChain(files, files.absolute(root, name));
	const pathsOf = (key: string) => {
		const [config, settings] = [...chain].find(([, each]) => each?.[key] !== undefined) ?? [];
		return config ? stringsIn(settings?.[key]).map(path => resolve(dirname(config), path)) : [];
	};
	const venv = [...chain.values()].flatMap(settings => stringsIn(settings?.venv))[0];
	const environments = venv ? pathsOf('venvPath').map(folder => resolve(folder, venv, 'pyvenv.cfg')) : [];
	const matchersOf = (key: string, usual: string) =>
		(pathsOf(key).length > 0 ? pathsOf(key) : [files.absolute(root, usual)]).map(matcherOf);
	const include = matchersOf('include', '');
	const exclude = matchersOf('exclude', '**/.*');
	return {
		/** The file that the server finds by itself. */
		config: files.absolute(root, name),
		/** Absolute paths of the config, those it extends, and that of the environment that they name. */
		configs: [...chain.keys(), ...environments],
		/** Absolute paths of the folders that pyright searches for imports because the config says so. */
		searched: ['extraPaths', 'stubPath', 'typeshedPath'].flatMap(pathsOf),
		includes: (path: string) => include.some(each => each.test(files.absolute(path))),
		excludes: (path: string) => exclude.some(each => each.test(files.absolute(path))),
	};
}
