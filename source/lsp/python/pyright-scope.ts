/**
 * Which files pyright's configuration includes. The server cannot be asked: it also answers for an excluded file
 * once another has imported it, which its command line does not.
 */
import {dirname, resolve} from 'node:path';
import {jsonTable, stringsIn, type Table, tableAt, tomlTable} from '../config-text.js';
import type {ProjectFiles} from '../project-files.js';

const WILDCARDS: Record<string, string> = {'/**': '(/[^/.][^/]*)*', '*': '[^/]*', '?': '[^/]'};

export interface PyrightScope {
	/** Absolute paths of the config, those it extends, and that of the environment that they name. */
	configs: string[];
	/** Absolute paths of the folders that it searches for imports because the config says so. */
	searched: string[];
	includes(path: string): boolean;
}

function settingsChain(files: ProjectFiles, first: string): Map<string, Table | undefined> {
	const chain = new Map<string, Table | undefined>([[first, undefined]]);
	for (const config of chain.keys()) {
		const text = files.text(config);
		const settings = config.endsWith('.toml') ? tableAt(tomlTable(text), 'tool', 'pyright') : jsonTable(text);
		chain.set(config, settings);
		const base = stringsIn(settings?.extends).map(path => resolve(dirname(config), path))[0];
		if (base && !chain.has(base)) chain.set(base, undefined);
	}
	return chain;
}

const matcherOf = (pattern: string): RegExp =>
	new RegExp(`^${pattern.replace(/\/\*\*|[^\w/]/g, sign => WILDCARDS[sign] ?? `\\${sign}`)}(/|$)`);

export function pyrightScope(files: ProjectFiles, root: string): PyrightScope {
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
	const [include, exclude] = [matchersOf('include', ''), matchersOf('exclude', '**/.*')];
	return {
		configs: [...chain.keys(), ...environments],
		searched: ['extraPaths', 'stubPath', 'typeshedPath'].flatMap(pathsOf),
		includes(path) {
			const file = files.absolute(path);
			return include.some(each => each.test(file)) && !exclude.some(each => each.test(file));
		},
	};
}
