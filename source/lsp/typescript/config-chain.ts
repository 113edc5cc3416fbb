/** What a tsconfig and those that it extends say about places on disk. Paths are absolute. */
import {createRequire} from 'node:module';
import {dirname, isAbsolute, join, resolve} from 'node:path';
import {realPath} from '../../base/real-path.js';
import {jsonTable, stringsIn, type Table, tableAt, tablesIn} from '../config-text.js';
import {statsAt} from '../inputs/path-state.js';
import {ancestorsOf, textAt} from '../project-files.js';

const CONFIG_DIR = /^\$\{configDir\}\/?/;

export interface ConfigChain {
	/** The configs of the chain, and each place where one was looked for. */
	configs: string[];
	/** The folders that `include` searches. */
	searched: string[];
	includesJson: boolean;
	/** What `files` and `references` name. */
	named: string[];
	typeRoots: string[];
	outputFolder: string | undefined;
	rootDir: string | undefined;
	/** How the names that `paths` maps begin. */
	aliases: string[];
}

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
	} catch {
		return places;
	}
}

export function configChain(config: string): ConfigChain {
	const places = new Set([config]);
	/** Those that win come first. */
	const layers: {file: string; table: Table}[] = [];
	const visit = (file: string) => {
		if (layers.some(layer => layer.file === file)) return;
		const table = jsonTable(textAt(file));
		layers.push({file, table});
		for (const name of stringsIn(table.extends).reverse()) {
			const candidates = placesOfBase(name, file);
			for (const place of candidates) places.add(place);
			const found = candidates.find(place => !place.endsWith('/package.json') && statsAt(place, true)?.isFile());
			if (found) visit(realPath(found));
		}
	};
	visit(config);

	const pathsOf = (pick: (table: Table) => unknown): string[] | undefined => {
		const layer = layers.find(({table}) => pick(table) !== undefined);
		const absolute = (path: string) =>
			resolve(dirname(CONFIG_DIR.test(path) ? config : (layer?.file ?? config)), path.replace(CONFIG_DIR, ''));
		return layer && stringsIn(pick(layer.table)).map(absolute);
	};
	const option = (name: string) => pathsOf(table => tableAt(table, 'compilerOptions')?.[name]);
	const files = pathsOf(table => table.files);
	const include = pathsOf(table => table.include) ?? (files ? [] : [dirname(config)]);
	const references = tablesIn(layers[0]?.table.references)
		.flatMap(({path}) => stringsIn(path))
		.map(path => resolve(dirname(config), path, path.endsWith('.json') ? '' : 'tsconfig.json'));
	const aliases = layers.map(({table}) => tableAt(table, 'compilerOptions', 'paths')).find(Boolean);
	return {
		configs: [...places, ...layers.map(({file}) => file)],
		searched: include.map(pattern => pattern.replace(/\/[^/]*[*?].*/s, '') || '/'),
		includesJson: include.some(pattern => pattern.endsWith('.json')),
		named: [...(files ?? []), ...references, ...include.filter(pattern => !/[*?]/.test(pattern))],
		typeRoots: option('typeRoots') ?? ancestorsOf(dirname(config)).map(above => join(above, 'node_modules/@types')),
		outputFolder: (option('declarationDir') ?? option('outDir'))?.[0],
		rootDir: option('rootDir')?.[0],
		aliases: Object.keys(aliases ?? {}).map(pattern => pattern.replace(/\*.*/, '')),
	};
}
