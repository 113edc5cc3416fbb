/** What a tsconfig and those that it extends say about places on disk. Paths are absolute. */
import {existsSync} from 'node:fs';
import {createRequire} from 'node:module';
import {dirname, isAbsolute, join, resolve} from 'node:path';
import {jsonTable, stringsIn, tableAt, tablesIn} from '../../checks/files/config-text.js';
import {ancestorsOf, isFile, textAt} from '../../checks/files/disk.js';
import {codeOf} from '../../system/errors.js';
import type {Fields} from '../../system/fields.js';
import {reachable} from '../../system/reachable.js';
import {realPath} from '../../system/real-path.js';

const CONFIG_DIR = /^\$\{configDir\}\/?/;

/** Where a config that another extends may be, the likeliest first. */
export function placesOfBase(name: string, from: string): string[] {
	if (name.startsWith('.') || isAbsolute(name)) return ['', '.json'].map(end => resolve(dirname(from), name + end));
	const places = ancestorsOf(dirname(from)).flatMap(folder =>
		['', '.json', '/tsconfig.json', '/package.json'].map(end => join(folder, 'node_modules', name + end)),
	);
	try {
		// The package's `exports` may lead elsewhere.
		const exported = createRequire(from).resolve(name);
		return exported.endsWith('.json') ? [...places.slice(0, -1), exported] : places;
	} catch (error) {
		// Node's resolver gives a code for each way in which a package can be missing or malformed.
		if (!codeOf(error) && !(error instanceof SyntaxError)) throw error;
		return places;
	}
}

const referencesOf = (config: string): string[] =>
	tablesIn(jsonTable(textAt(config)).references)
		.flatMap(({path}) => stringsIn(path))
		.map(path => resolve(dirname(config), path, path.endsWith('.json') ? '' : 'tsconfig.json'));

export function configChain(config: string) {
	const places = new Set([config]);
	/** The configs of the chain. One that overrides another comes before it. */
	const layers: {file: string; table: Fields}[] = [];
	const visit = (file: string) => {
		if (layers.some(layer => layer.file === file)) return;
		const table = jsonTable(textAt(file));
		layers.push({file, table});
		for (const name of stringsIn(table.extends).reverse()) {
			const candidates = placesOfBase(name, file);
			for (const place of candidates) places.add(place);
			const found = candidates.find(place => !place.endsWith('/package.json') && isFile(place));
			if (found) visit(realPath(found));
		}
	};
	visit(config);

	const pathsOf = (pick: (table: Fields) => unknown): string[] | undefined => {
		const layer = layers.find(({table}) => pick(table) !== undefined);
		const absolute = (path: string) =>
			resolve(dirname(CONFIG_DIR.test(path) ? config : (layer?.file ?? config)), path.replace(CONFIG_DIR, ''));
		return layer && stringsIn(pick(layer.table)).map(absolute);
	};
	const option = (name: string) => pathsOf(table => tableAt(table, 'compilerOptions')?.[name]);
	const files = pathsOf(table => table.files);
	const include = pathsOf(table => table.include) ?? (files ? [] : [dirname(config)]);
	const aliases = layers.map(({table}) => tableAt(table, 'compilerOptions', 'paths')).find(Boolean);
	return {
		/** The configs of the chain, and each place where one was looked for. */
		configs: [...places, ...layers.map(({file}) => file)],
		/** The folders that `include` searches. */
		searched: include.map(pattern => pattern.replace(/\/[^/]*[*?].*/s, '') || '/'),
		includesJson: include.some(pattern => pattern.endsWith('.json')),
		named: [...(files ?? []), ...referencesOf(config), ...include.filter(pattern => !/[*?]/.test(pattern))],
		typeRoots: option('typeRoots') ?? ancestorsOf(dirname(config)).map(above => join(above, 'node_modules/@types')),
		/** The merged compiler options, with paths as written. */
		options: Object.assign({}, ...layers.map(({table}) => tableAt(table, 'compilerOptions')).reverse()) as Fields,
		outputFolder: (option('declarationDir') ?? option('outDir'))?.[0],
		rootDir: option('rootDir')?.[0],
		/** How the names that `paths` maps begin. */
		aliases: Object.keys(aliases ?? {}).map(pattern => pattern.replace(/\*.*/, '')),
	};
}

/** One run of the compiler. */
export interface Compilation {
	/** Undefined where the words name the files. */
	config: string | undefined;
	/** As on its command line, with absolute paths. */
	words: string[];
}

export const configsAmong = (all: readonly Pick<Compilation, 'config'>[]): string[] =>
	all.map(({config}) => config).filter(config => config !== undefined);

/** The configs that one server checks. */
export interface ConfigSet {
	/** Empty for a project that has none. */
	configs: string[];
	/** Configs that another server checks. */
	foreignConfigs: string[];
	/** Those with flags or files of their own, for a TypeScript 7 whose program API is known. */
	flagged?: Compilation[];
}

/** The server's configs and all that their `references` lead to, as they are on disk now. */
export const withReferenced = ({configs, foreignConfigs}: ConfigSet): Set<string> =>
	reachable(configs, config =>
		referencesOf(config).filter(each => !foreignConfigs.includes(each) && existsSync(each)),
	);
